paths:
  /batches:
    get:
      operationId: listBatches
      summary: Batches of held writes, newest first.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [batch.held, batch.decided, write.settled]
      parameters:
        - name: state
          in: query
          schema: { type: array, items: { $ref: '#/components/schemas/BatchState' } }
        - { $ref: '#/components/parameters/Cursor' }
        - { $ref: '#/components/parameters/Limit' }
      responses:
        '200':
          description: A page of batches.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/BatchSummary' } }
                  next: { $ref: '#/components/schemas/Next' }
  /batches/{id}:
    get:
      operationId: getBatch
      summary: One batch, with every write in it.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [batch.held, batch.decided, write.settled, control.changed]
      responses:
        '200':
          description: The batch.
          content: { application/json: { schema: { $ref: '#/components/schemas/Batch' } } }
  /batches/{id}/decide:
    post:
      operationId: decideBatch
      summary: Release the named writes, and strike the rest.
      x-required-role: approver
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [release, row_version, artefact_hash]
              properties:
                release: { type: array, uniqueItems: true, maxItems: 50, items: { type: string } }
                row_version: { $ref: '#/components/schemas/RowVersion' }
                artefact_hash:
                  $ref: '#/components/schemas/Hash'
                  description: The hash of the list of the released packets' hashes, in the batch's order.
                reason: { $ref: '#/components/schemas/Prose', description: Needed when any write is struck. }
      responses:
        '200':
          description: The batch as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Batch' } } }
  /inbox: { get: { x-refreshed-by: [batch.held, batch.decided] } }
components:
  schemas:
    BatchState: { enum: [open, decided, withdrawn] }
    BatchSummary:
      type: object
      required:
        [id, row_version, state, title, shape_id, size, released, opened_at, decided_by, decided_at, reason]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        state: { $ref: '#/components/schemas/BatchState' }
        title: { type: string }
        shape_id: { type: string }
        size: { type: integer }
        released: { type: [integer, 'null'] }
        opened_at: { $ref: '#/components/schemas/Time' }
        decided_by: { oneOf: [{ $ref: '#/components/schemas/Actor' }, { type: 'null' }] }
        decided_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
        reason: { type: [string, 'null'] }
    Batch:
      allOf:
        - { $ref: '#/components/schemas/BatchSummary' }
        - type: object
          required: [writes]
          properties: { writes: { type: array, items: { $ref: '#/components/schemas/Write' } } }
    InboxKind: { enum: [batch] }
