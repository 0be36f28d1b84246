paths:
  /control/policies:
    get:
      operationId: listPolicies
      summary: The policies in force. They are changed by publishing in Studio.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [control.changed]
      responses:
        '200':
          description: The policies, by name.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/PolicyInForce' } }
                  next: { $ref: '#/components/schemas/Next' }
  /control/policies/starting:
    post:
      operationId: chooseStartingPolicy
      summary: Put a first policy named `default` in force, with no second person. None asks for less than the built-in one.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [choice]
              properties: { choice: { $ref: '#/components/schemas/StartingPolicy' } }
      responses:
        '201':
          description: The policy.
          content: { application/json: { schema: { $ref: 'contracts/policy.schema.json' } } }
  /control/policies/what-if:
    post:
      operationId: askWhatIf
      summary: Run the permission pipeline on an imagined operation.
      x-required-role: [engineer, approver, admin, auditor]
      x-read-only: true
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ImaginedOperation' } } }
      responses:
        '200':
          description: What would happen, and which stage and rule would decide it.
          content: { application/json: { schema: { $ref: '#/components/schemas/Permission' } } }
components:
  schemas:
    StartingPolicy: { enum: [two_for_risky, one, two] }
    PolicyInForce:
      type: object
      required: [policy, hash, since, by]
      properties:
        policy: { $ref: 'contracts/policy.schema.json' }
        hash: { $ref: '#/components/schemas/Hash' }
        since:
          description: Null for the built-in policy named `default`, until one of that name replaces it.
          oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }]
        by: { $ref: '#/components/schemas/Actor' }
    ImaginedOperation:
      description: Each field is a variable of a rule's condition. What is left out is empty, zero or false.
      type: object
      additionalProperties: false
      required: [connector, operations]
      properties:
        connector: { type: string, maxLength: 63 }
        operations:
          type: array
          minItems: 1
          uniqueItems: true
          items: { $ref: 'contracts/connector-capability.schema.json#/$defs/operation' }
        tables: { type: array, maxItems: 50, items: { type: string, maxLength: 127 } }
        columns: { type: array, maxItems: 200, items: { type: string, maxLength: 63 } }
        form:
          {
            $ref: 'contracts/write-shape.schema.json#/$defs/form',
            description: 'By default E for a request, A for SQL.',
          }
        rows: { type: integer, minimum: 0, maximum: 1000000 }
        shape: { type: string, maxLength: 63 }
        tool: { type: string, maxLength: 128 }
        one_off: { type: boolean }
        revert: { type: boolean }
        module: { $ref: '#/components/schemas/Module' }
        case_type: { type: string, maxLength: 100 }
        agent: { type: string, maxLength: 200, description: An agent's id. Leave it out for a person. }
        findings: { type: array, maxItems: 20, items: { type: string, maxLength: 40 } }
        params:
          type: object
          maxProperties: 200
          additionalProperties: { $ref: 'contracts/write-shape.schema.json#/$defs/argument' }
    PermissionStage:
      type: object
      required: [stage, effect, reason]
      properties:
        stage: { enum: [stop, capability, policy, grant, scope] }
        effect: { $ref: 'contracts/policy.schema.json#/$defs/effect' }
        reason: { type: string }
    Permission:
      description: The stage that decided, with its effect and its reason.
      allOf:
        - $ref: '#/components/schemas/PermissionStage'
        - type: object
          required: [stages]
          properties:
            stages:
              description: Every stage that ran, in order. The first to deny is the last.
              type: array
              items: { $ref: '#/components/schemas/PermissionStage' }
            rule:
              description: The strictest rule that matched.
              type: object
              required: [policy, id, when, effect, reason, waived]
              properties:
                policy: { type: string }
                id: { type: string }
                when: { type: string }
                effect: { $ref: 'contracts/policy.schema.json#/$defs/effect' }
                reason: { type: string }
                approvals: { type: integer }
                passkey: { type: boolean }
                teams: { type: array, items: { type: string } }
                risk: { $ref: '#/components/schemas/Risk' }
                waived: { type: boolean, description: 'An exception lifts it, so that it allows.' }
                exception_id: { type: string, description: The exception that lifts it. }
