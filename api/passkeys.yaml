paths:
  /passkeys:
    get:
      operationId: listPasskeys
      summary: A person's passkeys. By default, the caller's own.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [control.changed]
      parameters:
        - { name: principal_id, in: query, schema: { type: string, maxLength: 200 } }
      responses:
        '200':
          description: Those in force.
          content: { application/json: { schema: { $ref: '#/components/schemas/PasskeyList' } } }
    post:
      operationId: enrolPasskey
      summary: Enrol a passkey of your own, from a browser. One that you already have must agree.
      x-required-role: [engineer, approver, admin]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewPasskey' } } }
      responses:
        '201':
          description: Your passkeys now.
          content: { application/json: { schema: { $ref: '#/components/schemas/PasskeyList' } } }
  /passkeys/{id}/remove:
    post:
      operationId: removePasskey
      summary: Remove a passkey of your own. One of your passkeys must agree.
      x-required-role: [engineer, approver, admin]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [assertion]
              properties:
                assertion: { $ref: '#/components/schemas/PasskeyAssertion' }
      responses:
        '200':
          description: Your passkeys now.
          content: { application/json: { schema: { $ref: '#/components/schemas/PasskeyList' } } }
  /control/roles/{id}/reset-passkeys:
    post:
      operationId: resetPasskeys
      summary: Remove all the passkeys of someone else, who has lost them. They are told, and can enrol anew.
      x-required-role: admin
      responses:
        '200':
          description: Their passkeys now.
          content: { application/json: { schema: { $ref: '#/components/schemas/PasskeyList' } } }
components:
  schemas:
    Base64Url: { type: string, pattern: '^[A-Za-z0-9_-]+$', maxLength: 20000 }
    PasskeyAssertion:
      description: What `navigator.credentials.get` gave.
      type: object
      additionalProperties: false
      required: [credential_id, client_data, authenticator_data, signature]
      properties:
        credential_id: { $ref: '#/components/schemas/Base64Url' }
        client_data: { $ref: '#/components/schemas/Base64Url' }
        authenticator_data: { $ref: '#/components/schemas/Base64Url' }
        signature: { $ref: '#/components/schemas/Base64Url' }
    NewPasskey:
      type: object
      additionalProperties: false
      required: [name, credential_id, client_data, attestation]
      properties:
        name: { $ref: '#/components/schemas/Title' }
        credential_id: { $ref: '#/components/schemas/Base64Url' }
        client_data: { $ref: '#/components/schemas/Base64Url' }
        attestation: { $ref: '#/components/schemas/Base64Url' }
        assertion: { $ref: '#/components/schemas/PasskeyAssertion' }
    PasskeyList:
      type: object
      required: [origin, changes, items]
      properties:
        origin:
          { type: string, description: 'The name of this installation, which every challenge includes.' }
        changes:
          { type: integer, description: 'How often the list has changed, so that no challenge comes twice.' }
        items:
          type: array
          items:
            type: object
            required: [id, name, credential_id, rp_id, fingerprint, enrolled_at]
            properties:
              id: { type: string }
              name: { type: string }
              credential_id: { type: string }
              rp_id: { type: string, description: The host name under which it signs. }
              fingerprint: { type: string, description: As a proof prints it. }
              enrolled_at: { $ref: '#/components/schemas/Time' }
    InboxDecision:
      properties:
        assertion: { $ref: '#/components/schemas/PasskeyAssertion' }
    GateSummary:
      properties:
        needs_passkey: { const: true, description: Each approval must be signed with a passkey. }
    GateDecision:
      properties:
        signed: { const: true, description: A passkey signed it. }
