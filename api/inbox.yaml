paths:
  /inbox:
    get:
      operationId: listInbox
      summary: What waits for the caller, most urgent first.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by:
        [gate.opened, gate.decided, gate.withdrawn, question.asked, question.answered, control.changed]
      parameters:
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of the Inbox.
          content:
            application/json:
              schema:
                type: object
                required: [items, next, total]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/InboxItem' } }
                  next: { $ref: '#/components/schemas/Next' }
                  total: { type: integer, description: Counting stops at 1000. }
  /inbox/{id}:
    get:
      operationId: getInboxItem
      summary: One item, whether or not it still waits.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [control.changed, case.closed, handover.changed]
      responses:
        '200':
          description: The item.
          content: { application/json: { schema: { $ref: '#/components/schemas/InboxItem' } } }
  /inbox/{id}/decide:
    post:
      operationId: decideInboxItem
      summary: Decide an item of any kind. The caller must hold the item's own role.
      x-required-role: [approver, engineer, admin]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/InboxDecision' } } }
      responses:
        '200':
          description: The item as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/InboxItem' } } }
components:
  schemas:
    InboxKind: { enum: [notice] }
    InboxNotice:
      type: object
      description: Tells one person of something that waits for them. The decision `dismiss` ends it.
      required: [about, link]
      properties:
        about: { type: string, description: The id of what it concerns. }
        text: { type: string }
        tone: { enum: [ok, warn, bad], description: Whether the news is good or bad. }
        link:
          type: object
          description: The page of the console on which to deal with it.
          required: [path, label]
          properties: { path: { type: string }, label: { type: string } }
    InboxDecision:
      type: object
      additionalProperties: false
      required: [decision, row_version, artefact_hash]
      properties:
        decision: { enum: [dismiss] }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        artefact_hash: { $ref: '#/components/schemas/Hash' }
        reason: { $ref: '#/components/schemas/Prose' }
    InboxItem:
      type: object
      required:
        [
          id,
          kind,
          state,
          role,
          title,
          risk,
          case,
          requested_by,
          created_at,
          deadline,
          row_version,
          artefact_hash,
        ]
      properties:
        id: { type: string, description: 'The id of the gate, question or other record that waits.' }
        kind: { $ref: '#/components/schemas/InboxKind' }
        state: { enum: [waiting, settled] }
        role: { $ref: '#/components/schemas/Role' }
        title: { type: string }
        urgent: { type: boolean, description: Urgent items come before all others. }
        notice: { $ref: '#/components/schemas/InboxNotice' }
        risk: { oneOf: [{ $ref: '#/components/schemas/Risk' }, { type: 'null' }] }
        risk_source: { $ref: '#/components/schemas/RiskSource' }
        case: { oneOf: [{ $ref: '#/components/schemas/CaseLink' }, { type: 'null' }] }
        requested_by: { $ref: '#/components/schemas/Actor' }
        created_at: { $ref: '#/components/schemas/Time' }
        deadline: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        artefact_hash: { $ref: '#/components/schemas/Hash' }
