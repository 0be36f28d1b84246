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
