paths:
  /mock/personas:
    get:
      operationId: listPersonas
      summary: The made-up people. `?as=ID` on any page signs in as one.
      x-mock-only: true
      security: []
      responses:
        '200':
          description: The personas.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Persona' } }
                  next: { $ref: '#/components/schemas/Next' }
  /mock/guide:
    get:
      operationId: getMockGuide
      summary: Where the story that the guide follows has got to.
      x-mock-only: true
      x-required-role: [admin, engineer, approver, auditor, customer]
      x-refreshed-by:
        [gate.opened, gate.decided, gate.withdrawn, claim.decided, request.updated, acceptance.requested]
      responses:
        '200':
          description: The story's records, and what has been done in it.
          content: { application/json: { schema: { $ref: '#/components/schemas/MockGuide' } } }
  /mock/switches:
    get:
      operationId: getMockSwitches
      summary: The faults that are switched on.
      x-mock-only: true
      x-required-role: [admin, engineer, approver, auditor, customer]
      responses:
        '200':
          description: The switches.
          content: { application/json: { schema: { $ref: '#/components/schemas/MockSwitches' } } }
    post:
      operationId: setMockSwitches
      summary: Switch faults on or off. They last until the server stops, and spare the scripted agents.
      x-mock-only: true
      x-required-role: [admin, engineer, approver, auditor, customer]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/MockSwitches' } } }
      responses:
        '200':
          description: The switches.
          content: { application/json: { schema: { $ref: '#/components/schemas/MockSwitches' } } }
  /mock/clock:
    post:
      operationId: advanceMockClock
      summary: Move the server's clock forward, and do whatever has fallen due.
      x-mock-only: true
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [advance_s]
              properties:
                advance_s: { type: integer, minimum: 1, maximum: 31536000 }
      responses:
        '200':
          description: The new time.
          content:
            application/json:
              schema:
                type: object
                required: [now]
                properties:
                  now: { $ref: '#/components/schemas/Time' }
components:
  schemas:
    Persona:
      type: object
      required: [id, name, roles, about]
      properties:
        id: { type: string }
        name: { type: string }
        roles: { type: array, items: { $ref: '#/components/schemas/Role' } }
        about: { type: string }
    MockGuide:
      type: object
      required: [request_id, case_id, gate_id, approved, refused, verified, asked, accepted]
      properties:
        request_id: { type: string }
        case_id: { type: string }
        gate_id: { type: string }
        approved: { type: boolean }
        refused: { type: boolean, description: The gate has ended without an approval. }
        verified: { type: boolean }
        asked: { type: boolean }
        accepted: { type: boolean }
    MockSwitches:
      type: object
      additionalProperties: false
      properties:
        latency_ms: { type: integer, minimum: 0, maximum: 10000 }
        fail_next:
          description: '`request` fails the next command before it runs. `reply` runs it and loses the reply.'
          enum: [none, request, reply]
        hub_down: { type: boolean, description: Drops every hub connection and refuses new ones. }
