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
components:
  schemas:
    ConnectorVariable:
      description: The name of one of the server's environment variables. Its value is never shown.
      type: string
      pattern: '^COUNTERSIGN_CONNECTOR_[A-Z0-9_]{1,60}$'
    ConnectorSettings:
      type: object
      additionalProperties: false
      required: [title, kind]
      properties:
        title: { $ref: '#/components/schemas/Title' }
        kind: { enum: [sqlite, postgres, http] }
        address:
          description: The absolute path of a SQLite file, or a base URL. Give this or `address_env`.
          type: string
          pattern: '\S'
          maxLength: 1000
        address_env:
          $ref: '#/components/schemas/ConnectorVariable'
          description: Holds the address instead. PostgreSQL takes only this, since its URL holds a password.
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
        operations:
          description: The only capability rows that it has. Without this, all those of its kind.
          type: array
          uniqueItems: true
          items: { $ref: 'contracts/connector-capability.schema.json#/$defs/operation' }
        timeout_ms: { type: integer, minimum: 100, maximum: 60000, description: 10000 by default. }
    Connector:
      type: object
      required: [id, row_version, settings, capability, probe, unset_variables]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        settings: { $ref: '#/components/schemas/ConnectorSettings' }
        capability: { $ref: 'contracts/connector-capability.schema.json' }
        unset_variables: { type: array, items: { type: string } }
        probe:
          description: The last probe since the settings changed.
          oneOf: [{ $ref: '#/components/schemas/ConnectorProbe' }, { type: 'null' }]
    ConnectorProbe:
      type: object
      required: [status, at]
      properties:
        status: { enum: [direct, unreachable] }
        reason: { type: string }
        at: { $ref: '#/components/schemas/Time' }
