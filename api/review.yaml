components:
  schemas:
    WriteHistory:
      description: What other writes had done, or were waiting to do, when this one was proposed.
      type: object
      properties:
        earlier:
          description: The latest committed writes of the same shape. Absent when there were none.
          type: object
          required: [writes, most_rows, largest]
          properties:
            writes: { type: integer }
            most_rows: { type: integer, description: The most rows that one of them changed. }
            largest:
              description: The largest number, sign aside, that they wrote to each column.
              type: array
              items:
                type: object
                required: [table, column, value]
                properties: { table: { type: string }, column: { type: string }, value: { type: number } }
        overlaps:
          description: Rows of this write that a waiting write changes too.
          type: array
          items:
            type: object
            required: [write_id, table, rows, keys]
            properties:
              write_id: { type: string }
              table: { type: string }
              rows: { type: integer }
              keys:
                description: The keys of the first 100 such rows.
                type: array
                items: { $ref: contracts/write-packet.schema.json#/$defs/row }
    WriteGatePacket: { properties: { history: { $ref: '#/components/schemas/WriteHistory' } } }
