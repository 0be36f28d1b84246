paths:
  /cases/{id}/messages:
    post:
      operationId: postMessage
      summary: Post a typed message. A question goes to the Inbox, and an answer settles one.
      x-required-role: [engineer, approver, admin, agent]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewMessage' } } }
      responses:
        '201':
          description: The message's card.
          content: { application/json: { schema: { $ref: '#/components/schemas/Card' } } }
  /questions/{id}:
    get:
      operationId: getQuestion
      summary: One question. With `wait`, the request is held until it is settled.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [question.answered]
      parameters:
        - $ref: '#/components/parameters/Wait'
      responses:
        '200':
          description: The question.
          content: { application/json: { schema: { $ref: '#/components/schemas/Question' } } }
components:
  schemas:
    NewMessage:
      type: object
      additionalProperties: false
      required: [kind, payload]
      dependentRequired: { task_id: [recipient] }
      properties:
        kind: { $ref: 'contracts/message-envelope.schema.json#/$defs/kind' }
        payload: { type: object, description: At most 16 KiB. }
        task_id: { $ref: 'contracts/message-envelope.schema.json#/$defs/id' }
        recipient: { $ref: 'contracts/message-envelope.schema.json#/$defs/id' }
        in_reply_to: { $ref: 'contracts/message-envelope.schema.json#/$defs/card_number' }
        refs: { $ref: 'contracts/message-envelope.schema.json#/$defs/refs' }
      allOf:
        - $ref: 'contracts/message-envelope.schema.json#/$defs/content'
    MessageCard:
      allOf:
        - $ref: 'contracts/message-envelope.schema.json#/$defs/content'
        - type: object
          properties:
            question_id: { type: string, description: 'On a question, the id to wait on.' }
            task_id: { type: string }
            recipient: { type: string }
            in_reply_to: { type: integer }
            consult_depth: { type: integer }
            refs: { $ref: 'contracts/message-envelope.schema.json#/$defs/refs' }
    CardContent:
      anyOf:
        - $ref: '#/components/schemas/MessageCard'
    InboxKind: { enum: [question] }
    InboxDecision:
      properties:
        decision: { enum: [answer] }
        answer: { $ref: '#/components/schemas/Prose' }
    QuestionState: { enum: [open, answered, expired, withdrawn] }
    Question:
      type: object
      required: [id, row_version, artefact_hash, case, state, payload, asked_by, asked_at, expires_at, answer]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        artefact_hash: { $ref: '#/components/schemas/Hash', description: The hash of `payload`. }
        case: { $ref: '#/components/schemas/CaseLink' }
        state: { $ref: '#/components/schemas/QuestionState' }
        payload: { $ref: 'contracts/message-envelope.schema.json#/$defs/question' }
        asked_by: { $ref: '#/components/schemas/Actor' }
        asked_at: { $ref: '#/components/schemas/Time' }
        expires_at: { $ref: '#/components/schemas/Time' }
        answer:
          type: [object, 'null']
          required: [text, by, at]
          properties:
            text: { type: string }
            by: { $ref: '#/components/schemas/Actor' }
            at: { $ref: '#/components/schemas/Time' }
