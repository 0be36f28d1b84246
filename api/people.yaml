paths:
  /control/roles:
    get:
      operationId: listRoleHolders
      summary: People, agents and verifiers with their roles, by name.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [control.changed]
      parameters:
        - { name: group, in: query, schema: { enum: [staff, customers, machines] } }
        - $ref: '#/components/parameters/Search'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of role holders.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/RoleHolder' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: setRoles
      summary: Replace the roles of a member of staff.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [principal_id, row_version, roles]
              properties:
                principal_id: { type: string }
                row_version: { $ref: '#/components/schemas/RowVersion' }
                roles:
                  {
                    type: array,
                    minItems: 1,
                    uniqueItems: true,
                    items: { $ref: '#/components/schemas/Role' },
                  }
      responses:
        '200':
          description: The holder as they now are.
          content: { application/json: { schema: { $ref: '#/components/schemas/RoleHolder' } } }
  /control/roles/{id}:
    get:
      operationId: getRoleHolder
      summary: One person, agent or verifier.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [control.changed]
      responses:
        '200':
          description: The holder.
          content: { application/json: { schema: { $ref: '#/components/schemas/RoleHolder' } } }
  /control/roles/{id}/details:
    post:
      operationId: editRoleHolder
      summary: Correct the name of a person or a verifier, or a person's address. A new address ends any link to choose a password.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                name: { $ref: '#/components/schemas/Title' }
                email: { $ref: '#/components/schemas/Email' }
      responses:
        '200':
          description: The holder as they now are.
          content: { application/json: { schema: { $ref: '#/components/schemas/RoleHolder' } } }
  /control/roles/{id}/access:
    post:
      operationId: setAccess
      summary: Disable or enable a person or a verifier. Disabling ends their tokens and sign-ins for good.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, disabled]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                disabled: { type: boolean }
      responses:
        '200':
          description: The holder as they now are.
          content: { application/json: { schema: { $ref: '#/components/schemas/RoleHolder' } } }
  /control/verifiers:
    post:
      operationId: addVerifier
      summary: Add a system that posts evidence, such as a build server.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [name]
              properties:
                name: { $ref: '#/components/schemas/Title' }
      responses:
        '201':
          description: The verifier.
          content: { application/json: { schema: { $ref: '#/components/schemas/RoleHolder' } } }
  /control/tokens:
    get:
      operationId: listTokens
      summary: The tokens of one holder, newest first, without their secrets.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [control.changed]
      parameters:
        - { name: principal_id, in: query, required: true, schema: { type: string } }
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of tokens.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Token' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: issueToken
      summary: Issue a token for yourself or, as an admin, for an agent, a verifier or an auditor.
      x-required-role: [admin, engineer, approver]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [principal_id, label]
              properties:
                principal_id: { type: string }
                label: { $ref: '#/components/schemas/Title' }
                expires_in_days: { type: integer, minimum: 1, maximum: 3650 }
      responses:
        '201':
          description: The token, with its secret this once.
          content: { application/json: { schema: { $ref: '#/components/schemas/IssuedToken' } } }
  /control/tokens/{id}/revoke:
    post:
      operationId: revokeToken
      summary: Revoke a token of your own or, as an admin, any. It never fails as stale.
      x-required-role: [admin, engineer, approver]
      responses:
        '200':
          description: The revoked token.
          content: { application/json: { schema: { $ref: '#/components/schemas/Token' } } }
components:
  schemas:
    RoleHolder:
      type: object
      required:
        [
          id,
          row_version,
          kind,
          name,
          email,
          roles,
          customer,
          can_sign_in,
          live_tokens,
          created_at,
          disabled_at,
        ]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        kind: { enum: [person, agent, verifier, system] }
        name: { type: string }
        email: { type: [string, 'null'] }
        roles: { type: array, items: { $ref: '#/components/schemas/Role' } }
        customer: { oneOf: [{ $ref: '#/components/schemas/Customer' }, { type: 'null' }] }
        can_sign_in:
          description: They are enabled, and have a password, an OpenID identity or a token that carries their roles.
          type: boolean
        live_tokens: { type: integer }
        created_at: { $ref: '#/components/schemas/Time' }
        disabled_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
    Token:
      type: object
      required: [id, principal_id, label, state, created_at, expires_at, revoked_at]
      properties:
        id: { type: string }
        principal_id: { type: string }
        label: { type: string }
        state: { enum: [live, expired, revoked] }
        created_at: { $ref: '#/components/schemas/Time' }
        expires_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
        revoked_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
        first_used_at: { $ref: '#/components/schemas/Time', description: Only an agent's token has it. }
    IssuedToken:
      type: object
      required: [token, secret]
      properties:
        token: { $ref: '#/components/schemas/Token' }
        secret:
          { type: [string, 'null'], description: 'Null in a repeat of the command: only its hash is kept.' }
