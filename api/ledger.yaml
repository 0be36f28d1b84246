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
        - name: contents
          in: query
          description: Also compare stored cards, packets, rows, decisions, papers and claims with their records.
          schema: { type: boolean }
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
  /control/ledger/note:
    get:
      operationId: getLedgerNote
      summary: The size and root of the ledger's tree, as a C2SP signed note. 503 `tree_not_ready` during an upgrade.
      x-required-role: [engineer, approver, admin, auditor]
      responses:
        '200':
          description: The checkpoint.
          content: { text/plain: { schema: { type: string } } }
  /control/ledger/verifier-key:
    get:
      operationId: getVerifierKey
      summary: The key that notes and proofs are checked with, as `name+id+key`. It is public.
      security: []
      responses:
        '200':
          description: The key, on one line.
          content: { text/plain: { schema: { type: string } } }
  /control/ledger/consistency:
    get:
      operationId: getConsistencyProof
      summary: The RFC 6962 proof that the tree of one size begins with the tree of another.
      x-required-role: [engineer, approver, admin, auditor]
      parameters:
        - { name: from, in: query, required: true, schema: { type: integer, minimum: 1 } }
        - { name: to, in: query, required: true, schema: { type: integer, minimum: 1 } }
      responses:
        '200':
          description: The proof.
          content: { application/json: { schema: { $ref: '#/components/schemas/ConsistencyProof' } } }
  /control/ledger/tree:
    get:
      operationId: getLedgerTree
      summary: How far the tree has been built, and the last checkpoint that was signed on schedule.
      x-required-role: [engineer, approver, admin, auditor]
      responses:
        '200':
          description: Its state.
          content: { application/json: { schema: { $ref: '#/components/schemas/LedgerTree' } } }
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
        contents:
          description: Only when they were asked for, and the chain holds.
          type: object
          required: [checked, faulty, faults]
          properties:
            checked: { type: integer }
            faulty: { type: integer }
            faults:
              description: The first 20.
              type: array
              items:
                type: object
                required: [seq_no, reason]
                properties: { seq_no: { type: integer }, reason: { type: string } }
    ConsistencyProof:
      type: object
      required: [proof]
      properties:
        proof: { type: array, items: { type: string, description: A hash in base64. } }
    LedgerTree:
      type: object
      required: [records, built, ready, signed]
      properties:
        records: { type: integer }
        built: { type: integer, description: How many of the records are in the stored tree. }
        ready: { type: boolean, description: Whether notes and proofs can be had. }
        signed:
          type: [object, 'null']
          required: [at, size, note]
          properties:
            at: { $ref: '#/components/schemas/Time' }
            size: { type: integer }
            note: { type: string }
    WebhookEvent: { enum: [ledger.checkpoint] }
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
