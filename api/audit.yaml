paths:
  /control/audit:
    get:
      operationId: listAudit
      summary: Ledger records, newest first. With `after`, those that follow it, oldest first, and `wait` holds the request until the ledger grows.
      x-required-role: [engineer, approver, admin, auditor]
      parameters:
        - $ref: '#/components/parameters/AuditActor'
        - $ref: '#/components/parameters/AuditKind'
        - $ref: '#/components/parameters/AuditCase'
        - $ref: '#/components/parameters/AuditModule'
        - $ref: '#/components/parameters/AuditFrom'
        - $ref: '#/components/parameters/AuditTo'
        - { name: after, in: query, schema: { type: integer, minimum: 0 } }
        - $ref: '#/components/parameters/Wait'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of records.
          content: { application/json: { schema: { $ref: '#/components/schemas/AuditPage' } } }
  /control/audit/export:
    get:
      operationId: exportAudit
      summary: The records that match, oldest first. Only the whole ledger verifies as a chain.
      x-required-role: [engineer, approver, admin, auditor]
      parameters:
        - $ref: '#/components/parameters/AuditActor'
        - $ref: '#/components/parameters/AuditKind'
        - $ref: '#/components/parameters/AuditCase'
        - $ref: '#/components/parameters/AuditModule'
        - $ref: '#/components/parameters/AuditFrom'
        - $ref: '#/components/parameters/AuditTo'
      responses:
        '200':
          description: One record a line.
          content:
            application/x-ndjson:
              schema: { $ref: 'contracts/ledger-record.schema.json' }
  /control/audit/{id}:
    get:
      operationId: getAuditRecord
      summary: The record at one position, exactly as it is stored.
      x-required-role: [engineer, approver, admin, auditor]
      responses:
        '200':
          description: The record.
          content: { application/json: { schema: { $ref: '#/components/schemas/AuditDetail' } } }
components:
  parameters:
    AuditActor: { name: actor, in: query, schema: { type: string, maxLength: 200 } }
    AuditKind:
      {
        name: kind,
        in: query,
        schema: { type: array, items: { $ref: 'contracts/ledger-record.schema.json#/$defs/kind' } },
      }
    AuditCase: { name: case_id, in: query, schema: { type: string, maxLength: 200 } }
    AuditModule: { name: module, in: query, schema: { $ref: '#/components/schemas/Module' } }
    AuditFrom:
      { name: from, in: query, description: At or after., schema: { $ref: '#/components/schemas/Time' } }
    AuditTo: { name: to, in: query, description: Before., schema: { $ref: '#/components/schemas/Time' } }
  schemas:
    AuditEntry:
      type: object
      required: [seq_no, actor, record]
      properties:
        seq_no: { type: integer }
        actor: { $ref: '#/components/schemas/Actor' }
        record:
          {
            description: Null when what is stored is no longer a ledger record.,
            oneOf: [{ $ref: 'contracts/ledger-record.schema.json' }, { type: 'null' }],
          }
    AuditPage:
      type: object
      required: [items, next, head]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/AuditEntry' } }
        next: { $ref: '#/components/schemas/Next', description: 'With after, the next after.' }
        head: { type: integer, description: The last position in the ledger when this page was read. }
    AuditDetail:
      allOf:
        - $ref: '#/components/schemas/AuditEntry'
        - type: object
          required: [line]
          properties:
            line: { type: string, description: Its line in an export. }
