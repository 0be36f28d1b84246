components:
  schemas:
    WriteSummary:
      properties:
        row_change:
          description: In a search by row, what this write did to that row.
          type: object
          required: [rows, approved_by]
          properties:
            rows:
              description: One, unless the table's name is in two schemas or a key changed.
              type: array
              items: { $ref: 'contracts/write-packet.schema.json#/$defs/effect_row' }
            approved_by:
              description: Empty if policy let it run.
              type: array
              items:
                type: object
                required: [person]
                properties:
                  person: { $ref: '#/components/schemas/Actor' }
                  stands_in_for: { $ref: '#/components/schemas/Actor' }
