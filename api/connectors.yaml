paths:
  /control/connectors:
    get:
      operationId: listConnectors
      summary: Every connector, with its capability rows and its last probe.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [control.changed]
      responses:
        '200':
          description: The connectors, by id.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Connector' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: addConnector
      summary: Add a connector.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id, settings]
              properties:
                id: { $ref: 'contracts/write-shape.schema.json#/$defs/name' }
                settings: { $ref: '#/components/schemas/ConnectorSettings' }
      responses:
        '201':
          description: The connector.
          content: { application/json: { schema: { $ref: '#/components/schemas/Connector' } } }
  /control/connectors/{id}:
    post:
      operationId: editConnector
      summary: Replace a connector's settings. A write that was proposed for another address will not run.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, settings]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                settings: { $ref: '#/components/schemas/ConnectorSettings' }
      responses:
        '200':
          description: The connector as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Connector' } } }
  /control/connectors/{id}/probe:
    post:
      operationId: probeConnector
      summary: Try to reach the target, and keep the answer.
      x-required-role: [admin, engineer]
      responses:
        '200':
          description: The connector, with its new `probe`.
          content: { application/json: { schema: { $ref: '#/components/schemas/Connector' } } }
  /control/connectors/{id}/remove:
    post:
      operationId: removeConnector
      summary: Remove a connector that no write waits on. Its writes stay in the log.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version]
              properties: { row_version: { $ref: '#/components/schemas/RowVersion' } }
      responses:
        '200':
          description: It is gone.
          content:
            application/json:
              schema: { type: object, required: [id], properties: { id: { type: string } } }
  /control/connectors/{id}/schema:
    get:
      operationId: getConnectorSchema
      summary:
        The tables that a database connector reaches, with their columns, keys, foreign keys, triggers and
        comments. An admin also gets the tables that could be listed.
      x-required-role: [engineer, approver, admin, auditor, agent]
      parameters:
        - { name: table, in: query, description: Only this table., schema: { type: string } }
        - { $ref: '#/components/parameters/Cursor' }
      responses:
        '200':
          description: The tables, by name. For an agent a page ends early, to stay under 32 kB.
          content: { application/json: { schema: { $ref: '#/components/schemas/ConnectorSchema' } } }
  /control/connector-preview:
    post:
      operationId: previewConnectorSchema
      summary: The tables that a connector with these settings would find. It changes nothing.
      x-required-role: admin
      x-read-only: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [settings]
              properties:
                settings: { $ref: '#/components/schemas/ConnectorSettings' }
                id:
                  {
                    type: string,
                    description: 'The connector whose hidden address to use, if the settings have none.',
                  }
      responses:
        '200':
          description: The tables, by name.
          content: { application/json: { schema: { $ref: '#/components/schemas/ConnectorSchema' } } }
  /masked-values/reveal:
    post:
      operationId: revealMaskedValues
      summary: The values behind handles of masked columns. The case's stream shows who asked, and why.
      description: The connector's `reveal_roles` say who may. A handle holds the first 32 digits of the SHA-256 of its salt, a colon and its value.
      x-required-role: [engineer, approver, admin]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [handles, case_id, reason]
              properties:
                handles:
                  type: array
                  minItems: 1
                  maxItems: 500
                  uniqueItems: true
                  items: { type: string, maxLength: 100 }
                case_id: { description: The case on which it is recorded., type: string, maxLength: 200 }
                reason: { $ref: '#/components/schemas/Prose' }
      responses:
        '200':
          description: The values.
          content:
            application/json:
              schema:
                type: object
                required: [values]
                properties:
                  values:
                    description: Null on a repeat of the command, since every sight of them needs its own record.
                    type: [array, 'null']
                    items:
                      type: object
                      required: [handle, salt, value]
                      properties:
                        handle: { type: string }
                        salt: { type: string }
                        value: { type: string }
components:
  schemas:
    MaskClass:
      description: An agent sees a masked column if the register gives it that data class. None sees `secret`.
      enum: [internal, personal, financial, health, secret]
    ConnectorVariable:
      description: The name of one of the server's environment variables. Its value is never shown.
      type: string
      pattern: '^COUNTERSIGN_CONNECTOR_[A-Z0-9_]{1,60}$'
    ColumnNames:
      type: array
      maxItems: 1000
      items: { description: As `table.column`., type: string, pattern: '\S\.\S', maxLength: 191 }
    ConnectorSchema:
      type: object
      required: [items, next]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/ConnectorTable' } }
        next: { $ref: '#/components/schemas/Next' }
    ConnectorTable:
      type: object
      required: [name, in_reach, may, key, columns, foreign_keys, triggers]
      properties:
        name: { type: string }
        in_reach: { type: boolean }
        comment: { type: string }
        parent: { type: string, description: The table that it inherits from or is a partition of. }
        may:
          description: What the database lets the connector's role do.
          type: array
          items: { enum: [read, insert, update, delete] }
        key:
          {
            type: array,
            items: { type: string },
            description: Empty when its rows cannot be updated or deleted.,
          }
        columns:
          type: array
          items:
            type: object
            required: [name, type]
            properties:
              name: { type: string }
              type: { type: string }
              required: { type: boolean }
              default: { type: string }
              numbered: { type: boolean, description: The database numbers it when an insert does not. }
              generated: { type: boolean }
              labels: { type: array, items: { type: string }, description: The values of its enum. }
              unreadable: { type: boolean }
              volatile: { type: boolean }
              sensitive: { type: boolean }
              masked:
                {
                  $ref: '#/components/schemas/MaskClass',
                  description: 'Its values come as handles, unless you may see this class.',
                }
              comment: { type: string }
        foreign_keys:
          type: array
          items:
            type: object
            required: [columns, table, references, on_delete, on_update]
            properties:
              columns: { type: array, items: { type: string } }
              table: { type: string }
              references: { type: array, items: { type: string } }
              on_delete: { type: string }
              on_update: { type: string }
        triggers: { type: array, items: { type: string } }
        grants:
          description: In a preview of PostgreSQL, the statements that would let the role read and change this table.
          type: array
          items: { type: string }
    ConnectorSettings:
      type: object
      additionalProperties: false
      required: [title, kind]
      properties:
        title: { $ref: '#/components/schemas/Title' }
        kind:
          {
            description: '`sqlite`, `postgres`, `http`, `mcp`, or the kind of a plug-in.',
            $ref: 'contracts/write-shape.schema.json#/$defs/name',
          }
        address:
          description: >-
            A PostgreSQL URL, the absolute path of a SQLite file, or a base URL. Give this or `address_env`. It is stored
            encrypted. A PostgreSQL URL is never given back, and an edit that has neither field keeps it.
          type: string
          pattern: '\S'
          maxLength: 1000
        address_env:
          $ref: '#/components/schemas/ConnectorVariable'
          description: Holds the address instead. An MCP server takes only this.
        headers_env:
          description: For HTTP, the variable that holds each header's value.
          type: object
          maxProperties: 10
          propertyNames: { pattern: '^[A-Za-z][\w-]{0,60}$' }
          additionalProperties: { $ref: '#/components/schemas/ConnectorVariable' }
        tables:
          description: For SQL, the only tables that it may touch. Without this, any.
          type: array
          minItems: 1
          maxItems: 500
          items: { $ref: 'contracts/write-shape.schema.json#/$defs/table' }
        functions:
          description: For SQL, more functions that statements may call, beside the built-in ones with no side effects.
          type: array
          maxItems: 200
          items: { type: string, pattern: '\S', maxLength: 127 }
        volatile_columns:
          $ref: '#/components/schemas/ColumnNames'
          description: Columns that may change between a dry run and its write, if the write neither reads nor sets them.
        sensitive_columns:
          $ref: '#/components/schemas/ColumnNames'
          description: Columns whose change is pointed out to the approver.
        masked_columns:
          description: For SQL, the columns whose values are replaced by handles, each as `table.column` with its class.
          type: object
          maxProperties: 500
          propertyNames: { maxLength: 400 }
          additionalProperties: { $ref: '#/components/schemas/MaskClass' }
        reveal_roles:
          description: Who may reveal masked values, on the record. Approvers and admins by default.
          type: array
          minItems: 1
          uniqueItems: true
          items: { enum: [engineer, approver, admin] }
        operations:
          description: The only capability rows that it has. Without this, all those of its kind.
          type: array
          uniqueItems: true
          items: { $ref: 'contracts/connector-capability.schema.json#/$defs/operation' }
        timeout_ms:
          description: For one statement or request. 10000 by default.
          type: integer
          minimum: 100
          maximum: 60000
        lock_wait_ms:
          description: For SQL, how long a statement may wait for a lock. By default 3000, or half the time-out if that is less.
          type: integer
          minimum: 50
          maximum: 59000
        pool_size:
          description: The most connections that each server opens at once. 6 by default.
          type: integer
          minimum: 2
          maximum: 50
        queue_size:
          description: The most reads and dry runs that may wait for a connection, on each server. 500 by default.
          type: integer
          minimum: 1
          maximum: 5000
    Connector:
      type: object
      required: [id, row_version, settings, capability, probe, unset_variables]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        settings: { $ref: '#/components/schemas/ConnectorSettings' }
        capability: { $ref: 'contracts/connector-capability.schema.json' }
        unset_variables: { type: array, items: { type: string } }
        address_fault: { type: string, description: 'Why its address cannot be used, such as a lost key.' }
        probe:
          description: The last probe since the settings changed.
          oneOf: [{ $ref: '#/components/schemas/ConnectorProbe' }, { type: 'null' }]
    ConnectorProbe:
      type: object
      required: [status, at]
      properties:
        status: { enum: [direct, unreachable] }
        reason: { type: string }
        problems:
          description: Listed tables that are not there, and privileges that the role lacks.
          type: array
          items: { type: string }
        at: { $ref: '#/components/schemas/Time' }
