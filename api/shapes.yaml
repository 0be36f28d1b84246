paths:
  /cases/{id}/shapes:
    post:
      operationId: proposeShape
      summary: Ask for a standing approval of a write shape.
      x-required-role: [agent, engineer]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [shape, why]
              properties:
                shape: { $ref: contracts/write-shape.schema.json }
                why: { $ref: '#/components/schemas/Prose' }
      responses:
        '201':
          description: The shape, with its gate.
          content: { application/json: { schema: { $ref: '#/components/schemas/Shape' } } }
  /shapes:
    get:
      operationId: listShapes
      summary: Shapes, newest first.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [shape.changed, write.settled, gate.opened, gate.decided, gate.withdrawn]
      parameters:
        - name: state
          in: query
          schema: { type: array, items: { $ref: '#/components/schemas/ShapeState' } }
        - { name: name, in: query, schema: { type: string } }
        - { $ref: '#/components/parameters/Cursor' }
        - { $ref: '#/components/parameters/Limit' }
      responses:
        '200':
          description: A page of shapes.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Shape' } }
                  next: { $ref: '#/components/schemas/Next' }
  /shapes/{id}:
    get:
      operationId: getShape
      summary: One shape.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [shape.changed, write.settled, gate.opened, gate.decided, gate.withdrawn]
      responses:
        '200':
          description: The shape.
          content: { application/json: { schema: { $ref: '#/components/schemas/Shape' } } }
  /shapes/{id}/extend:
    post:
      operationId: extendShape
      summary: Ask at a gate for a new version with a later expiry or more case types.
      x-required-role: [engineer, approver, agent]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, why]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                why: { $ref: '#/components/schemas/Prose' }
                expires_at: { $ref: '#/components/schemas/Time' }
                add_case_types:
                  { type: array, maxItems: 50, items: { type: string, pattern: \S, maxLength: 100 } }
      responses:
        '200':
          description: The shape, with the gate of its extension.
          content: { application/json: { schema: { $ref: '#/components/schemas/Shape' } } }
  /shapes/{id}/revoke:
    post:
      operationId: revokeShape
      summary: End a shape's approval, and withdraw its writes that have not started.
      x-required-role: [approver, admin]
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
          description: The shape as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Shape' } } }
components:
  schemas:
    ShapeState:
      description: An approved shape may also have expired.
      enum: [proposed, approved, declined, revoked]
    Shape:
      type: object
      required:
        [
          id,
          row_version,
          state,
          version,
          shape,
          expired,
          case_id,
          gate_id,
          extension_gate_id,
          proposed_by,
          reason,
          uses,
          last_used_at,
        ]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        state: { $ref: '#/components/schemas/ShapeState' }
        version: { type: integer }
        shape: { $ref: contracts/write-shape.schema.json }
        expired: { type: boolean }
        case_id: { type: string }
        gate_id: { type: string, description: The gate of this version. }
        extension_gate_id: { type: [string, 'null'], description: The open gate of its next version. }
        proposed_by: { $ref: '#/components/schemas/Actor' }
        reason: { type: [string, 'null'], description: Why it was revoked. }
        uses: { type: integer, description: Writes that committed. }
        last_used_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
    ShapeGatePacket:
      description: The packet of a gate of kind `shape`.
      type: object
      required: [title, why, shape_id, shape]
      properties:
        title: { type: string }
        why: { type: string }
        shape_id: { type: string }
        shape: { $ref: contracts/write-shape.schema.json }
        extends:
          type: object
          required: [version, expires_at, case_types]
          properties:
            version: { type: integer }
            expires_at: { $ref: '#/components/schemas/Time' }
            case_types: { type: array, items: { type: string } }
    GateKind: { enum: [shape] }
