paths:
  /gates/{id}/comments:
    get:
      operationId: listGateComments
      summary: The discussion of a gate, oldest first.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [case.updated]
      responses:
        '200':
          description: All of it.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/GateComment' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: commentOnGate
      summary: Say something on an open gate, which stays open. An agent answers an approver's question with this.
      x-required-role: [engineer, approver, admin, agent]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [text]
              properties:
                text: { $ref: '#/components/schemas/Prose' }
                asks:
                  type: boolean
                  description: 'For people: it is a question for whoever opened the gate.'
      responses:
        '201':
          description: The comment.
          content: { application/json: { schema: { $ref: '#/components/schemas/GateComment' } } }
components:
  schemas:
    GateComment:
      type: object
      required: [seq_no, gate_id, by, at, text, asks]
      properties:
        seq_no: { type: integer }
        gate_id: { type: string }
        by: { $ref: '#/components/schemas/Actor' }
        at: { $ref: '#/components/schemas/Time' }
        text: { type: string }
        asks: { type: boolean }
    OpenQuestions:
      description: What approvers have asked at the gate since its requester last commented. Absent if nothing.
      type: array
      items: { $ref: '#/components/schemas/GateComment' }
    GateSummary:
      properties:
        questions: { $ref: '#/components/schemas/OpenQuestions' }
    WriteSummary:
      properties:
        questions: { $ref: '#/components/schemas/OpenQuestions' }
    CardContent:
      anyOf:
        - $ref: '#/components/schemas/CommentCard'
    CommentCard:
      type: object
      required: [kind, payload]
      properties:
        kind: { const: comment }
        payload:
          type: object
          required: [gate_id, text, asks]
          properties:
            gate_id: { type: string }
            text: { type: string }
            asks: { type: boolean }
