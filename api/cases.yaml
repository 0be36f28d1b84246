paths:
  /cases:
    get:
      operationId: listCases
      summary: Cases, newest first.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by:
        [
          case.opened,
          case.updated,
          case.closed,
          gate.opened,
          gate.decided,
          gate.withdrawn,
          question.asked,
          question.answered,
        ]
      parameters:
        - $ref: '#/components/parameters/Search'
        - {
            name: state,
            in: query,
            schema: { type: array, items: { $ref: '#/components/schemas/CaseState' } },
          }
        - { name: team_id, in: query, schema: { type: string } }
        - { name: module, in: query, schema: { $ref: '#/components/schemas/Module' } }
        - { name: owner_id, in: query, schema: { type: string } }
        - { name: agent_id, in: query, schema: { type: string } }
        - { name: customer_id, in: query, schema: { type: string } }
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of cases.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Case' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: openCase
      summary: Open a case.
      x-required-role: [engineer, agent]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewCase' } } }
      responses:
        '201':
          description: The case.
          content: { application/json: { schema: { $ref: '#/components/schemas/Case' } } }
  /cases/{id}:
    get:
      operationId: getCase
      summary: One case. With `wait`, the request is held while the case is paused.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by:
        [
          case.updated,
          case.closed,
          gate.opened,
          gate.decided,
          gate.withdrawn,
          question.asked,
          question.answered,
        ]
      parameters:
        - $ref: '#/components/parameters/Wait'
      responses:
        '200':
          description: The case.
          content: { application/json: { schema: { $ref: '#/components/schemas/Case' } } }
  /cases/{id}/actions:
    post:
      operationId: actOnCase
      summary: Assign, pause, resume, close, cancel or reopen a case.
      x-required-role: engineer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [action, row_version]
              properties:
                action: { $ref: '#/components/schemas/CaseAction' }
                row_version: { $ref: '#/components/schemas/RowVersion' }
                reason: { $ref: '#/components/schemas/Prose', description: Needed to cancel or reopen. }
                owner_id:
                  { type: [string, 'null'], description: 'For assign: an engineer, or null for nobody.' }
                agent_id: { type: [string, 'null'], description: 'For assign: an agent, or null for none.' }
                team_id: { type: [string, 'null'], description: 'For assign: a team, or null for none.' }
                case_type:
                  type: string
                  description: For assign. A case of its module's default type can be given another, until work on it begins.
      responses:
        '200':
          description: The case as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Case' } } }
  /cases/{id}/cards:
    get:
      operationId: listCards
      summary: A page of the case's stream, oldest first within the page.
      description: |
        With `after`, the cards that follow that ledger position. With `before`, those that precede it. With
        neither, the newest. `next` is the position from which to go on in the same direction.
      x-required-role: [engineer, approver, admin, auditor, agent]
      parameters:
        - { name: after, in: query, schema: { type: integer, minimum: 0, maximum: 9007199254740991 } }
        - { name: before, in: query, schema: { type: integer, minimum: 1, maximum: 9007199254740991 } }
        - { name: kind, in: query, schema: { type: array, maxItems: 50, items: { type: string } } }
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of cards.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Card' } }
                  next: { $ref: '#/components/schemas/Next' }
components:
  schemas:
    CaseState: { enum: [open, paused, closed, cancelled] }
    CaseAction: { enum: [assign, pause, resume, close, cancel, reopen] }
    Priority: { enum: [low, normal, high, urgent] }
    NewCase:
      type: object
      additionalProperties: false
      required: [module, title]
      properties:
        module: { $ref: '#/components/schemas/Module' }
        title: { $ref: '#/components/schemas/Title' }
        description: { type: string, maxLength: 8000 }
        case_type:
          {
            type: string,
            pattern: '^[a-z][a-z0-9_-]*$',
            maxLength: 64,
            description: "One that the module's manifest lists. By default its first, `general`.",
          }
        priority: { $ref: '#/components/schemas/Priority' }
        customer_id: { type: string }
        owner_id: { type: string, description: 'An engineer. By default, the engineer who opens the case.' }
        agent_id: { type: string, description: 'An agent. By default, the agent that opens the case.' }
    CaseLink:
      type: object
      required: [id, title, module]
      properties:
        id: { type: string }
        title: { type: string }
        module: { $ref: '#/components/schemas/Module' }
    CaseStage:
      type: object
      required: [key, name, position, of]
      properties:
        key: { type: string }
        name: { type: string }
        position: { type: integer, description: 'From 1, in the order of the manifest.' }
        of: { type: integer }
    Case:
      type: object
      required:
        [
          id,
          row_version,
          module,
          case_type,
          stage,
          parent_id,
          title,
          description,
          state,
          priority,
          customer,
          owner,
          agent,
          opened_by,
          opened_at,
          updated_at,
          waiting_on,
        ]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        module: { $ref: '#/components/schemas/Module' }
        case_type: { type: string }
        stage: { $ref: '#/components/schemas/CaseStage' }
        parent_id: { type: [string, 'null'], description: The case that handed this one its work. }
        title: { type: string }
        description: { type: string }
        state: { $ref: '#/components/schemas/CaseState' }
        priority: { $ref: '#/components/schemas/Priority' }
        customer: { oneOf: [{ $ref: '#/components/schemas/Customer' }, { type: 'null' }] }
        owner: { oneOf: [{ $ref: '#/components/schemas/Actor' }, { type: 'null' }] }
        agent: { oneOf: [{ $ref: '#/components/schemas/Actor' }, { type: 'null' }] }
        opened_by: { $ref: '#/components/schemas/Actor' }
        opened_at: { $ref: '#/components/schemas/Time' }
        updated_at: { $ref: '#/components/schemas/Time' }
        waiting_on:
          description: What people have yet to decide on this case.
          type: array
          items:
            type: object
            required: [id, kind, role]
            properties:
              id: { type: string }
              kind: { $ref: '#/components/schemas/InboxKind' }
              role: { $ref: '#/components/schemas/Role' }
    Card:
      description: One entry of a case's stream. It never changes, and its seq_no is that of its ledger record.
      allOf:
        - type: object
          required: [seq_no, case_id, at, author]
          properties:
            seq_no: { type: integer }
            case_id: { type: string }
            at: { $ref: '#/components/schemas/Time' }
            author: { $ref: '#/components/schemas/Actor' }
        - $ref: '#/components/schemas/CardContent'
    CardContent:
      anyOf:
        - $ref: '#/components/schemas/CaseCard'
    CaseCard:
      type: object
      required: [kind, payload]
      properties:
        kind: { const: case }
        payload:
          type: object
          required: [action]
          properties:
            action: { anyOf: [{ const: open }, { $ref: '#/components/schemas/CaseAction' }] }
            text: { type: string, description: The description or the reason. }
            owner: { oneOf: [{ $ref: '#/components/schemas/Actor' }, { type: 'null' }] }
            agent: { oneOf: [{ $ref: '#/components/schemas/Actor' }, { type: 'null' }] }
            case_type: { type: string, description: The name of the type that it was given. }
