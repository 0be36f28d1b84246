paths:
  /cases/{id}/proof:
    get:
      operationId: getCaseProof
      summary: One file that shows an outsider who approved what, that it ran, and who checked it.
      x-required-role: [engineer, approver, admin, auditor]
      responses:
        '200':
          description: The bundle, for `countersign proof verify`.
          content: { application/json: { schema: { $ref: '#/components/schemas/ProofBundle' } } }
  /client/requests/{id}/proof:
    get:
      operationId: getReceiptProof
      summary: The proof of the customer's decision and of the summary that they read. It holds nothing else.
      x-required-role: customer
      responses:
        '200':
          description: The bundle, of the form `receipt`.
          content: { application/json: { schema: { $ref: '#/components/schemas/ProofBundle' } } }
components:
  schemas:
    ProofBundle:
      type: object
      required: [format, version, form, subject, checkpoint, records, contents, gaps, names, seal]
      properties:
        format: { const: countersign-proof }
        version: { const: 1 }
        form: { enum: [case, receipt] }
        subject: { type: string, description: 'The id of the case or, for a receipt, of the request.' }
        checkpoint: { type: string, description: A signed note. }
        records:
          description: In the ledger's order.
          type: array
          items:
            type: object
            required: [line, proof]
            properties:
              line: { type: string, description: As an export has it. }
              proof: { type: array, description: Its inclusion proof., items: { type: string } }
        contents:
          description: What the records' hashes name, in the order of those hashes.
          type: array
          items:
            type: object
            required: [hash, text]
            properties:
              hash: { $ref: '#/components/schemas/Hash' }
              text: { type: string, description: 'Canonical JSON, whose SHA-256 is the hash.' }
        gaps: { type: array, items: { $ref: '#/components/schemas/ProofGap' } }
        names:
          description: The names of the actors and the title of the subject, by id. The ledger holds none.
          type: object
          additionalProperties: { type: string }
        seal: { type: string, description: 'A signed note over the list of records, the gaps and the names.' }
    ProofGap:
      description: A content that is not in the bundle.
      type: object
      required: [hash, what, why]
      properties:
        hash: { $ref: '#/components/schemas/Hash' }
        what: { type: string }
        why: { enum: [left_out, not_kept, replaced, too_large, erased, altered, unrecorded] }
