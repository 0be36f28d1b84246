paths:
  /control/ledger/export:
    get:
      operationId: exportLedger
      summary: The whole ledger as JSON Lines, up to the record that was last when the export began.
      x-required-role: [auditor, admin, engineer, approver]
      responses:
        '200':
          description: One record a line.
          headers:
            Ledger-Records: { description: How many records follow., schema: { type: integer } }
          content:
            application/x-ndjson:
              schema: { $ref: 'contracts/ledger-record.schema.json' }
  /control/ledger/verify:
    get:
      operationId: verifyLedger
      summary: Have the server recompute the whole chain. It takes as long as the ledger is.
      x-required-role: [engineer, approver, admin, auditor]
      parameters:
        - {
            name: seq_no,
            in: query,
            description: 'With record_hash, a checkpoint that the chain must contain.',
            schema: { type: integer, minimum: 1 },
          }
        - { name: record_hash, in: query, schema: { $ref: '#/components/schemas/Hash' } }
      responses:
        '200':
          description: Whether the chain holds, and if not, where it breaks.
          content: { application/json: { schema: { $ref: '#/components/schemas/LedgerReport' } } }
  /control/ledger/checkpoint:
    get:
      operationId: getCheckpoint
      summary: The last record, signed by the server.
      x-required-role: [engineer, approver, admin, auditor]
      responses:
        '200':
          description: The checkpoint.
          content: { application/json: { schema: { $ref: '#/components/schemas/LedgerCheckpoint' } } }
  /control/ledger/public-key:
    get:
      operationId: getPublicKey
      summary: The Ed25519 key that checkpoints are checked with.
      x-required-role: [engineer, approver, admin, auditor]
      responses:
        '200':
          description: The key.
          content: { application/json: { schema: { $ref: '#/components/schemas/PublicKey' } } }
components:
  schemas:
    LedgerReport:
      type: object
      required: [ok, records, head, broken_at, reason]
      properties:
        ok: { type: boolean }
        records: { type: integer, description: How many held before the first fault. }
        head: { oneOf: [{ $ref: '#/components/schemas/Hash' }, { type: 'null' }] }
        broken_at: { type: [integer, 'null'] }
        reason: { type: [string, 'null'] }
    LedgerCheckpoint:
      type: object
      required: [seq_no, record_hash, signature]
      properties:
        seq_no: { type: integer }
        record_hash: { $ref: '#/components/schemas/Hash' }
        signature:
          {
            type: string,
            description: 'Ed25519 over the canonical form of {seq_no, record_hash}, in base64.',
          }
    PublicKey:
      type: object
      required: [pem, fingerprint]
      properties:
        pem: { type: string }
        fingerprint: { $ref: '#/components/schemas/Hash', description: The hash of its DER form. }
