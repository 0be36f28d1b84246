paths:
  /sign-in:
    post:
      operationId: signIn
      summary: Sign in with a password. Sets the session cookie.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [email, password]
              properties:
                email: { $ref: '#/components/schemas/Email' }
                password: { $ref: '#/components/schemas/Password' }
                new_password:
                  $ref: '#/components/schemas/NewPassword'
                  description: Replaces the password, and ends the account's other sessions.
      responses:
        '200':
          description: The session.
          content: { application/json: { schema: { $ref: '#/components/schemas/Session' } } }
  /sign-in/link:
    post:
      operationId: readAccountLink
      summary: What a one-time link is for. Reading does not use it up.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [token]
              properties:
                token: { $ref: '#/components/schemas/LinkToken' }
      responses:
        '200':
          description: The link's purpose and, unless it makes the first admin, its person.
          content:
            application/json:
              schema:
                type: object
                required: [purpose, name, email]
                properties:
                  purpose: { $ref: '#/components/schemas/LinkPurpose' }
                  name: { type: [string, 'null'] }
                  email: { type: [string, 'null'] }
  /sign-in/link/accept:
    post:
      operationId: acceptAccountLink
      summary: Use up a one-time link, choose a password and sign in.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [token, password]
              properties:
                token: { $ref: '#/components/schemas/LinkToken' }
                password: { $ref: '#/components/schemas/NewPassword' }
                first_admin:
                  description: Who the first admin is. For a `setup` link only.
                  type: object
                  additionalProperties: false
                  required: [name, email]
                  properties:
                    name: { $ref: '#/components/schemas/Title' }
                    email: { $ref: '#/components/schemas/Email' }
      responses:
        '200':
          description: The session.
          content: { application/json: { schema: { $ref: '#/components/schemas/Session' } } }
  /sign-in/oidc:
    get:
      operationId: startOidcSignIn
      summary: Send the browser to the OpenID provider.
      security: []
      parameters:
        - name: next
          in: query
          description: The page of the console to come back to.
          schema: { type: string, pattern: '^/', maxLength: 1000 }
      responses:
        '302': { description: To the provider. }
  /sign-in/oidc/callback:
    get:
      operationId: finishOidcSignIn
      summary: Where the OpenID provider sends the browser back.
      security: []
      responses:
        '302': { description: 'To the console, signed in; or to `/sign-in?failure=CODE`.' }
  /sign-out:
    post:
      operationId: signOut
      summary: End the caller's session and clear its cookie.
      security: []
      responses:
        '204': { description: Signed out. }
  /control/accounts:
    get:
      operationId: listAccounts
      summary: How each person signs in.
      x-required-role: [admin, auditor, engineer, approver]
      x-refreshed-by: [control.changed]
      responses:
        '200':
          description: Every person's account.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Account' } }
                  next: { $ref: '#/components/schemas/Next' }
  /control/invitations:
    post:
      operationId: invitePerson
      summary: Add a person, and get the one-time link with which they choose a password.
      x-required-role: admin
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/Invitation' } } }
      responses:
        '201':
          description: The link.
          content: { application/json: { schema: { $ref: '#/components/schemas/AccountLink' } } }
  /control/accounts/{id}/reset:
    post:
      operationId: resetAccount
      summary: End a person's password, sessions and earlier links, and get a new one-time link.
      x-required-role: admin
      responses:
        '201':
          description: The link.
          content: { application/json: { schema: { $ref: '#/components/schemas/AccountLink' } } }
components:
  schemas:
    Email:
      description: Letter case and surrounding spaces are ignored.
      type: string
      pattern: '^\s*[^\s@]+@[^\s@]+\s*$'
      maxLength: 254
    Password: { type: string, minLength: 1, maxLength: 256 }
    NewPassword: { type: string, minLength: 12, maxLength: 256 }
    LinkToken: { type: string, maxLength: 200, description: What follows `#` in the link. }
    LinkPurpose: { enum: [setup, invitation, reset] }
    OidcFailure:
      enum: [provider_unreachable, provider_refused, attempt_expired, no_role, email_taken, account_disabled]
    Session:
      type: object
      required: [person_id, expires_at]
      properties:
        person_id: { type: string }
        expires_at: { $ref: '#/components/schemas/Time' }
    Account:
      type: object
      required: [id, method, link_expires_at]
      properties:
        id: { type: string, description: The person's id. }
        method:
          description: '`invitation` and `reset` mean that a link was issued and has not been used.'
          enum: [password, oidc, invitation, reset, none]
        link_expires_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
    Invitation:
      type: object
      additionalProperties: false
      required: [name, email, roles]
      properties:
        name: { $ref: '#/components/schemas/Title' }
        email: { $ref: '#/components/schemas/Email' }
        roles:
          description: Staff roles, or `customer` alone.
          type: array
          minItems: 1
          uniqueItems: true
          items: { enum: [engineer, approver, admin, auditor, customer] }
        organisation:
          $ref: '#/components/schemas/Title'
          description: A customer's organisation, by name. One that is not known yet is added.
    AccountLink:
      type: object
      required: [person_id, link, expires_at]
      properties:
        person_id: { type: string }
        link: { type: [string, 'null'], description: 'Shown once: a repeat of the command gets null.' }
        expires_at: { $ref: '#/components/schemas/Time' }
