paths:
  /control/register:
    get:
      operationId: listRegister
      summary: The agents and models in use, by id.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [control.changed]
      parameters:
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of the register.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/RegisterEntry' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: addRegisterEntry
      summary: Register a model or an agent. An agent can then be given a token.
      x-required-role: admin
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewRegisterEntry' } } }
      responses:
        '201':
          description: The entry.
          content: { application/json: { schema: { $ref: '#/components/schemas/RegisterEntry' } } }
  /control/register/{id}:
    get:
      operationId: getRegisterEntry
      summary: One entry.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [control.changed]
      responses:
        '200':
          description: The entry.
          content: { application/json: { schema: { $ref: '#/components/schemas/RegisterEntry' } } }
    post:
      operationId: editRegisterEntry
      summary: Change an entry. A narrower reach also binds approved writes that have not run yet.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                name: { $ref: '#/components/schemas/Title' }
                purpose: { $ref: '#/components/schemas/Prose' }
                owner_id: { type: string, description: The member of staff who answers for it. }
                provider: { $ref: '#/components/schemas/Title' }
                data_classes:
                  { type: array, uniqueItems: true, items: { $ref: '#/components/schemas/DataClass' } }
                connectors:
                  {
                    type: array,
                    uniqueItems: true,
                    maxItems: 200,
                    items: { type: string },
                    description: 'Connector ids, or * for every connector.',
                  }
                modules: { $ref: '#/components/schemas/ModuleLimit' }
                case_types: { $ref: '#/components/schemas/CaseTypeLimit' }
                review_by: { $ref: '#/components/schemas/ReviewDay' }
      responses:
        '200':
          description: The entry as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/RegisterEntry' } } }
  /control/register/{id}/actions:
    post:
      operationId: actOnRegisterEntry
      summary: Record a review, retire an entry or bring it back. Retiring an agent revokes its tokens.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [action, row_version]
              properties:
                action: { enum: [review, retire, reinstate] }
                row_version: { $ref: '#/components/schemas/RowVersion' }
                review_by: { $ref: '#/components/schemas/ReviewDay' }
      responses:
        '200':
          description: The entry as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/RegisterEntry' } } }
components:
  schemas:
    InboxKind: { enum: [register_review] }
    InboxDecision:
      properties:
        review_by: { $ref: '#/components/schemas/ReviewDay' }
    ReviewDay:
      {
        type: string,
        pattern: '^\d{4}-\d\d-\d\d$',
        description: 'The last day (UTC) for the next review. By default, 90 days on.',
      }
    DataClass: { enum: [public, internal, source_code, personal, financial, health] }
    ModuleLimit:
      description: The only modules in which the agent may open a case. Empty or absent means any.
      type: array
      uniqueItems: true
      maxItems: 200
      items: { $ref: '#/components/schemas/Module' }
    CaseTypeLimit:
      description: The keys of the only types of case that the agent may open. Empty or absent means any.
      type: array
      uniqueItems: true
      maxItems: 200
      items: { type: string, pattern: '^\S+$', maxLength: 100 }
    NewRegisterEntry:
      type: object
      additionalProperties: false
      required: [kind, name, purpose, provider]
      properties:
        kind: { enum: [agent, model] }
        id:
          {
            type: string,
            pattern: '^[a-z0-9][a-z0-9-]{1,62}$',
            description: 'What policies call it. By default, made from the name.',
          }
        name: { $ref: '#/components/schemas/Title' }
        purpose: { $ref: '#/components/schemas/Prose' }
        owner_id: { type: string, description: The member of staff who answers for it. }
        provider: { $ref: '#/components/schemas/Title' }
        data_classes: { type: array, uniqueItems: true, items: { $ref: '#/components/schemas/DataClass' } }
        connectors:
          {
            type: array,
            uniqueItems: true,
            maxItems: 200,
            items: { type: string },
            description: 'Connector ids, or * for every connector.',
          }
        modules: { $ref: '#/components/schemas/ModuleLimit' }
        case_types: { $ref: '#/components/schemas/CaseTypeLimit' }
        review_by: { $ref: '#/components/schemas/ReviewDay' }
    RegisterEntry:
      type: object
      required:
        [
          id,
          row_version,
          kind,
          state,
          name,
          purpose,
          owner,
          provider,
          data_classes,
          connectors,
          review_by,
          reviewed_at,
        ]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        kind: { enum: [agent, model] }
        state: { enum: [active, overdue, retired] }
        name: { type: string }
        purpose: { type: string }
        owner: { $ref: '#/components/schemas/Actor' }
        provider: { type: string }
        data_classes: { type: array, uniqueItems: true, items: { $ref: '#/components/schemas/DataClass' } }
        connectors:
          {
            type: array,
            uniqueItems: true,
            maxItems: 200,
            items: { type: string },
            description: 'Connector ids, or * for every connector.',
          }
        review_by: { $ref: '#/components/schemas/ReviewDay' }
        modules: { $ref: '#/components/schemas/ModuleLimit' }
        case_types: { $ref: '#/components/schemas/CaseTypeLimit' }
        reviewed_at: { $ref: '#/components/schemas/Time' }
