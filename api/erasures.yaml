paths:
  /control/erasures:
    get:
      operationId: listErasures
      summary: Erasures and retention rules, newest first, without their values.
      x-required-role: [approver, admin, auditor]
      x-refreshed-by: [control.changed]
      parameters:
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Erasure' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: requestErasure
      summary: Ask for an erasure. It searches the store, and erases nothing until an approver agrees.
      x-required-role: admin
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ErasureTerms' } } }
      responses:
        '201':
          description: The erasure, with what was found.
          content: { application/json: { schema: { $ref: '#/components/schemas/Erasure' } } }
  /control/erasures/{id}:
    get:
      operationId: getErasure
      summary: One erasure, with its values for as long as they are kept.
      x-required-role: [approver, admin, auditor]
      x-refreshed-by: [control.changed]
      responses:
        '200':
          description: The erasure.
          content: { application/json: { schema: { $ref: '#/components/schemas/Erasure' } } }
  /control/erasures/{id}/decide:
    post:
      operationId: decideErasure
      summary: Approve or reject an erasure that someone else asked for.
      x-required-role: approver
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [decision, row_version]
              properties:
                decision: { enum: [approve, reject] }
                row_version: { $ref: '#/components/schemas/RowVersion' }
      responses:
        '200':
          description: The erasure.
          content: { application/json: { schema: { $ref: '#/components/schemas/Erasure' } } }
  /control/erasures/{id}/withdraw:
    post:
      operationId: withdrawErasure
      summary: Stop an erasure or a retention rule. What it has erased stays erased.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version]
              properties: { row_version: { $ref: '#/components/schemas/RowVersion' } }
      responses:
        '200':
          description: The erasure.
          content: { application/json: { schema: { $ref: '#/components/schemas/Erasure' } } }
components:
  schemas:
    InboxKind: { enum: [erasure] }
    Case:
      properties:
        erased_by: { type: string, description: The erasure that took its contents. }
    ErasureTerms:
      description: Give `values`, `cases` or both to erase a person's data. Give `older_than_days` alone for retention.
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        reason: { type: string, pattern: '\S', maxLength: 500 }
        values:
          description: What identifies the person, such as a name, an address and the keys of their rows.
          type: array
          maxItems: 20
          items: { type: string, pattern: '\S', maxLength: 200 }
        cases: { type: array, maxItems: 200, items: { type: string, pattern: '\S', maxLength: 40 } }
        older_than_days: { type: integer, minimum: 1, maximum: 36500 }
    ErasureFindings:
      type: object
      required: [case_count, cases, busy_cases, places]
      properties:
        case_count: { type: integer, description: Cases whose contents go. }
        cases: { type: array, items: { type: string }, description: The first 200 of them. }
        busy_cases:
          { type: array, items: { type: string }, description: Those that are erased once they have ended. }
        places:
          description: Where else the values stand.
          type: array
          items:
            type: object
            required: [place, count, erasable]
            properties:
              place: { type: string }
              count: { type: integer }
              erasable: { type: boolean, description: 'If not, an admin has to edit it there.' }
    Erasure:
      type: object
      required:
        [id, row_version, state, terms, found, erased_cases, requested_by, requested_at, decided_by, ran_at]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        state:
          description: '`running` may wait for cases to end. `standing` is a retention rule in force.'
          enum: [waiting, rejected, withdrawn, running, standing, done]
        terms: { $ref: '#/components/schemas/ErasureTerms' }
        found: { $ref: '#/components/schemas/ErasureFindings', description: What the last search found. }
        erased_cases: { type: integer }
        fault: { type: string, description: Why its last run did not finish. It is tried again. }
        requested_by: { $ref: '#/components/schemas/Actor' }
        requested_at: { $ref: '#/components/schemas/Time' }
        decided_by: { oneOf: [{ $ref: '#/components/schemas/Actor' }, { type: 'null' }] }
        ran_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
