paths:
  /control/exceptions:
    get:
      operationId: listExceptions
      summary: Exceptions, newest first.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [control.changed]
      parameters:
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of exceptions.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Exception' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: requestException
      summary: Ask for one gate or hold rule to be waived, in one scope, until a time.
      x-required-role: [admin, engineer, approver]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [rule, scope, target, reason, expires_at]
              properties:
                rule: { type: string, maxLength: 200, description: 'As policy/rule.' }
                scope: { $ref: '#/components/schemas/ExceptionScope' }
                target: { type: string, maxLength: 200 }
                reason: { $ref: '#/components/schemas/Prose' }
                expires_at: { $ref: '#/components/schemas/Time' }
      responses:
        '201':
          description: The exception. It waits for an approver.
          content: { application/json: { schema: { $ref: '#/components/schemas/Exception' } } }
  /control/exceptions/{id}:
    get:
      operationId: getException
      summary: One exception.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [control.changed]
      responses:
        '200':
          description: The exception.
          content: { application/json: { schema: { $ref: '#/components/schemas/Exception' } } }
  /control/exceptions/{id}/decide:
    post:
      operationId: decideException
      summary: Approve or reject an exception that someone else asked for. It takes as many approvers as its rule does.
      x-required-role: approver
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [decision, row_version, artefact_hash]
              properties:
                decision: { enum: [approve, reject] }
                row_version: { $ref: '#/components/schemas/RowVersion' }
                artefact_hash: { $ref: '#/components/schemas/Hash' }
                reason: { $ref: '#/components/schemas/Prose' }
      responses:
        '200':
          description: The exception as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Exception' } } }
  /control/exceptions/{id}/revoke:
    post:
      operationId: revokeException
      summary: End an exception early. An engineer can end only their own.
      x-required-role: [admin, approver, engineer]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, reason]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                reason: { $ref: '#/components/schemas/Prose' }
      responses:
        '200':
          description: The exception as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Exception' } } }
components:
  schemas:
    InboxKind: { enum: [exception] }
    ExceptionScope: { enum: [module, connector, agent, case] }
    ExceptionTerms:
      type: object
      required: [rule, waives, scope, target, target_name, reason, expires_at]
      properties:
        rule: { type: string }
        waives: { $ref: '#/components/schemas/WaivedRule' }
        scope: { $ref: '#/components/schemas/ExceptionScope' }
        target: { type: string }
        target_name: { type: string }
        reason: { type: string }
        expires_at: { $ref: '#/components/schemas/Time' }
    WaivedRule:
      type: object
      required: [when, effect, reason, approvals]
      properties:
        when: { type: string }
        effect: { enum: [gate, hold] }
        reason: { type: string }
        approvals: { type: integer }
    Exception:
      type: object
      required:
        [
          id,
          row_version,
          state,
          terms,
          artefact_hash,
          rule_changed,
          requested_by,
          requested_at,
          approvals,
          decided_by,
          decided_at,
          revoked_by,
          outcome_reason,
        ]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        state: { enum: [pending, active, rejected, revoked, expired] }
        terms: { $ref: '#/components/schemas/ExceptionTerms' }
        artefact_hash: { $ref: '#/components/schemas/Hash', description: The hash of the terms. }
        rule_changed:
          {
            type: boolean,
            description: 'The rule in force is not the one in the terms, so nothing is waived.',
          }
        requested_by: { $ref: '#/components/schemas/Actor' }
        requested_at: { $ref: '#/components/schemas/Time' }
        approvals:
          description: Oldest first. It is active once there are `terms.waives.approvals` of them.
          type: array
          items:
            type: object
            required: [by, at]
            properties:
              by: { $ref: '#/components/schemas/Actor' }
              at: { $ref: '#/components/schemas/Time' }
        decided_by: { oneOf: [{ $ref: '#/components/schemas/Actor' }, { type: 'null' }] }
        decided_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
        revoked_by: { oneOf: [{ $ref: '#/components/schemas/Actor' }, { type: 'null' }] }
        outcome_reason: { type: [string, 'null'] }
