paths:
  /control/config:
    get:
      operationId: getConfig
      summary: Modules, connectors, the register, teams and policies as one document, with no secret in it.
      x-required-role: [admin, auditor]
      x-refreshed-by: [control.changed, studio.version_changed]
      responses:
        '200':
          description: The configuration.
          content: { application/json: { schema: { $ref: '#/components/schemas/Config' } } }
    post:
      operationId: applyConfig
      summary: Add and change what the document lists, all or nothing. A changed policy becomes a draft in Studio.
      x-required-role: admin
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Config' } } }
      responses:
        '200':
          description: What was changed.
          content: { application/json: { schema: { $ref: '#/components/schemas/ConfigChanges' } } }
  /control/config/preview:
    post:
      operationId: previewConfig
      summary: What applying the document would change.
      x-required-role: admin
      x-read-only: true
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Config' } } }
      responses:
        '200':
          description: What would be changed.
          content: { application/json: { schema: { $ref: '#/components/schemas/ConfigChanges' } } }
components:
  schemas:
    PersonName:
      description: The `email` of an entry of `people` or, if that has none, its `name`.
      type: string
      maxLength: 254
    Config:
      type: object
      additionalProperties: false
      required: [version]
      properties:
        version: { const: 1 }
        people:
          description: Those whom the rest names. One who has no account gets one with no role.
          type: array
          maxItems: 2000
          items:
            type: object
            additionalProperties: false
            required: [name]
            properties:
              name: { $ref: '#/components/schemas/Title' }
              email: { type: string, pattern: '^\s*[^\s@]+@[^\s@]+\s*$', maxLength: 254 }
        modules:
          type: array
          maxItems: 50
          items:
            type: object
            additionalProperties: false
            required: [module, title]
            properties:
              module: { $ref: '#/components/schemas/Module' }
              title: { $ref: '#/components/schemas/Title' }
              retired: { type: boolean }
        connectors:
          type: array
          maxItems: 200
          items:
            type: object
            additionalProperties: false
            required: [id, settings]
            properties:
              id: { $ref: 'contracts/write-shape.schema.json#/$defs/name' }
              settings: { $ref: '#/components/schemas/ConnectorSettings' }
        register:
          type: array
          maxItems: 2000
          items:
            type: object
            additionalProperties: false
            required: [id, kind, name, purpose, provider, owner]
            properties:
              id: { type: string, pattern: '^[a-z0-9][a-z0-9-]{1,62}$' }
              kind: { enum: [agent, model] }
              name: { $ref: '#/components/schemas/Title' }
              purpose: { $ref: '#/components/schemas/Prose' }
              provider: { $ref: '#/components/schemas/Title' }
              owner: { $ref: '#/components/schemas/PersonName' }
              data_classes:
                { type: array, uniqueItems: true, items: { $ref: '#/components/schemas/DataClass' } }
              connectors: { type: array, uniqueItems: true, maxItems: 200, items: { type: string } }
              modules: { $ref: '#/components/schemas/ModuleLimit' }
              case_types: { $ref: '#/components/schemas/CaseTypeLimit' }
        teams:
          description: Here, `members` are named as in `people`.
          type: array
          maxItems: 200
          items:
            type: object
            additionalProperties: false
            required: [id, terms]
            properties:
              id: { $ref: '#/components/schemas/TeamId' }
              terms: { $ref: '#/components/schemas/TeamTerms' }
        policies:
          description: Each is the draft, where Studio has a valid one, and otherwise the version in force.
          type: array
          maxItems: 200
          items: { $ref: 'contracts/policy.schema.json' }
    ConfigChanges:
      type: object
      required: [changes]
      properties:
        changes:
          type: array
          items:
            type: object
            required: [kind, id, action]
            properties:
              kind: { enum: [person, module, connector, register_entry, team, policy] }
              id: { type: string }
              action: { enum: [add, change, draft] }
              next: { type: string, description: What a person has yet to do about it. }
