paths:
  /me/mail:
    post:
      operationId: chooseMail
      summary: Choose how often you are mailed about what waits for you.
      x-required-role: [engineer, approver, admin, auditor, customer]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [often]
              properties: { often: { $ref: '#/components/schemas/MailOften' } }
      responses:
        '200':
          description: The choice.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [often]
                properties: { often: { $ref: '#/components/schemas/MailOften' } }
  /control/mail:
    get:
      operationId: getMailStatus
      summary: Whether mail is set up, and what has yet to go.
      x-required-role: [admin, auditor]
      responses:
        '200':
          description: The status. No event announces a change.
          content: { application/json: { schema: { $ref: '#/components/schemas/MailStatus' } } }
  /control/mail/test:
    post:
      operationId: sendTestMail
      summary: Queue a mail to yourself.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json: { schema: { type: object, additionalProperties: false, properties: {} } }
      responses:
        '200':
          description: The status.
          content: { application/json: { schema: { $ref: '#/components/schemas/MailStatus' } } }
components:
  schemas:
    MailOften: { enum: [at_once, daily, never] }
    MailStatus:
      type: object
      required: [from, waiting, oldest_at, sent_at, fault]
      properties:
        from: { type: [string, 'null'], description: Null while mail is not set up. }
        waiting: { type: integer }
        oldest_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
        sent_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
        fault: { type: [string, 'null'], description: Why the mail that has waited longest did not go. }
    AccountLink:
      properties:
        mailed: { const: true, description: The link is on its way to the person by mail too. }
