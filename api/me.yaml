paths:
  /installation:
    get:
      operationId: getInstallation
      summary: What this server is. Open to anyone.
      security: []
      responses:
        '200':
          description: The installation.
          content: { application/json: { schema: { $ref: '#/components/schemas/Installation' } } }
  /readiness:
    get:
      operationId: getReadiness
      summary: Whether the server can write to its store. Open to anyone, and answered even when the store is lost.
      security: []
      responses:
        '200':
          description: The state of the store. No event announces a change, so ask again every few seconds.
          content:
            application/json:
              schema:
                type: object
                required: [outage]
                properties:
                  outage: { oneOf: [{ $ref: '#/components/schemas/Outage' }, { type: 'null' }] }
  /me:
    get:
      operationId: getMe
      summary: Who is calling, and in which roles.
      x-required-role: [engineer, approver, admin, auditor, customer, agent, verifier]
      x-refreshed-by: [control.changed]
      responses:
        '200':
          description: The caller.
          content: { application/json: { schema: { $ref: '#/components/schemas/Me' } } }
  /directory:
    get:
      operationId: getDirectory
      summary: The staff, agents, customers, teams and modules that a case can name.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [control.changed, studio.version_changed]
      responses:
        '200':
          description: The directory.
          content: { application/json: { schema: { $ref: '#/components/schemas/Directory' } } }
  /search:
    get:
      operationId: search
      summary: Find by the starts of words. An exact id comes first, then records and then cards, each newest first.
      x-required-role: [engineer, approver, admin, auditor]
      parameters:
        - $ref: '#/components/parameters/Search'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of matches.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/SearchHit' } }
                  next: { $ref: '#/components/schemas/Next' }
components:
  schemas:
    Installation:
      type: object
      required: [version, mock, has_admin, oidc_provider]
      properties:
        version: { type: string }
        mock: { type: boolean, description: True when all data is made up. }
        has_admin: { type: boolean, description: False until the first admin's link has been used. }
        oidc_provider:
          { type: [string, 'null'], description: 'What to call the OpenID provider, if there is one.' }
    Outage:
      description: Why the store cannot be written. Meanwhile no write starts.
      enum: [full, read_only, locked, failing]
    Member:
      allOf:
        - $ref: '#/components/schemas/Actor'
        - type: object
          required: [roles]
          properties:
            roles: { type: array, items: { $ref: '#/components/schemas/Role' } }
    Me:
      allOf:
        - $ref: '#/components/schemas/Member'
        - type: object
          required: [customer, mock, email, has_password]
          properties:
            email: { type: [string, 'null'] }
            has_password: { type: boolean }
            mail: { $ref: '#/components/schemas/MailOften', description: Absent if no mail can reach you. }
            customer: { oneOf: [{ $ref: '#/components/schemas/Customer' }, { type: 'null' }] }
            mock: { type: boolean }
    Directory:
      type: object
      required: [members, customers]
      properties:
        members: { type: array, items: { $ref: '#/components/schemas/Member' } }
        customers: { type: array, items: { $ref: '#/components/schemas/Customer' } }
    SearchKind: { enum: [case, gate, card, write, batch, shape, proposal, exception] }
    SearchHit:
      type: object
      required: [kind, id, title]
      properties:
        kind: { $ref: '#/components/schemas/SearchKind' }
        id: { type: string, description: 'Of a card, its `seq_no`.' }
        title: { type: string, description: 'Of a card, that of its case.' }
        case_id: { type: string, description: The case of a card. }
        excerpt: { type: string, description: The part of a card that matches. }
        retired: { const: true, description: A Knowledge entry that no longer holds. }
    KnowledgeSummary:
      properties:
        retired: { const: true, description: 'Only in a search, and only for staff.' }
