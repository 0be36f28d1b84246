paths:
  /control/kill-switch:
    get:
      operationId: listStops
      summary: Stops, newest first.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [kill_switch.changed, write.settled]
      parameters:
        - {
            name: engaged,
            in: query,
            description: 'Only those in force, or only the released.',
            schema: { type: boolean },
          }
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of stops.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Stop' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: engageStop
      summary: Stop agents. It carries no version, so it never fails as stale.
      x-required-role: [admin, engineer, approver]
      x-urgent: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [scope, reason]
              properties:
                scope: { $ref: '#/components/schemas/StopScope' }
                target:
                  { type: string, maxLength: 200, description: 'The id of the module, connector or agent.' }
                reason: { $ref: '#/components/schemas/Prose' }
      responses:
        '201':
          description: The stop.
          content: { application/json: { schema: { $ref: '#/components/schemas/Stop' } } }
  /control/kill-switch/{id}/release:
    post:
      operationId: releaseStop
      summary: Let the covered agents work again.
      x-required-role: admin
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
          description: The released stop.
          content: { application/json: { schema: { $ref: '#/components/schemas/Stop' } } }
components:
  schemas:
    StopScope: { enum: [all, module, connector, agent] }
    Stop:
      type: object
      required:
        [
          id,
          row_version,
          state,
          scope,
          target,
          target_name,
          reason,
          in_flight,
          engaged_seq,
          engaged_by,
          engaged_at,
          released_by,
          released_at,
          release_reason,
        ]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        state:
          {
            enum: [stop_requested, stopped, released],
            description: 'It is stop_requested while a covered write is in flight.',
          }
        scope: { $ref: '#/components/schemas/StopScope' }
        target: { type: [string, 'null'] }
        target_name: { type: [string, 'null'] }
        reason: { type: string }
        in_flight:
          description: The covered writes that were already past their point of no return, and have no outcome yet.
          type: array
          items: { $ref: '#/components/schemas/WriteInFlight' }
        engaged_seq: { type: integer, description: No covered write starts after this ledger record. }
        engaged_by: { $ref: '#/components/schemas/Actor' }
        engaged_at: { $ref: '#/components/schemas/Time' }
        released_by: { oneOf: [{ $ref: '#/components/schemas/Actor' }, { type: 'null' }] }
        released_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
        release_reason: { type: [string, 'null'] }
    WriteInFlight:
      type: object
      required: [id, title, case_id]
      properties:
        id: { type: string }
        title: { type: string }
        case_id: { type: string }
        state: { $ref: '#/components/schemas/WriteState' }
