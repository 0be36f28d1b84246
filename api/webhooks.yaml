paths:
  /control/webhooks:
    get:
      operationId: listWebhooks
      summary: The webhooks.
      x-required-role: [admin, auditor]
      x-refreshed-by: [control.changed]
      responses:
        '200':
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Webhook' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: addWebhook
      summary: Send the chosen events to an address from now on.
      x-required-role: admin
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewWebhook' } } }
      responses:
        '201':
          description: The webhook and its signing secret.
          content:
            application/json:
              schema:
                type: object
                required: [webhook, secret]
                properties:
                  webhook: { $ref: '#/components/schemas/Webhook' }
                  secret:
                    description: Shown once. Null on a repeat, and when it comes from the environment.
                    type: [string, 'null']
  /control/webhooks/{id}:
    post:
      operationId: changeWebhook
      summary: Rename, pause or resume a webhook, or choose other events.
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
                events: { $ref: '#/components/schemas/WebhookEvents' }
                paused: { type: boolean }
      responses:
        '200':
          description: The webhook.
          content: { application/json: { schema: { $ref: '#/components/schemas/Webhook' } } }
  /control/webhooks/{id}/remove:
    post:
      operationId: removeWebhook
      summary: Remove a webhook with its deliveries.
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
      responses:
        '200':
          description: The webhook as it was.
          content: { application/json: { schema: { $ref: '#/components/schemas/Webhook' } } }
  /control/webhooks/{id}/test:
    post:
      operationId: testWebhook
      summary: Queue a test delivery, which is tried once.
      x-required-role: admin
      responses:
        '202':
          description: The delivery.
          content: { application/json: { schema: { $ref: '#/components/schemas/WebhookDelivery' } } }
  /control/webhooks/{id}/deliveries:
    get:
      operationId: listWebhookDeliveries
      summary: The deliveries of the last 30 days, newest first.
      x-required-role: [admin, auditor]
      parameters:
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of deliveries.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/WebhookDelivery' } }
                  next: { $ref: '#/components/schemas/Next' }
  /control/webhook-deliveries/{id}/retry:
    post:
      operationId: retryWebhookDelivery
      summary: Try a delivery that has failed once more.
      x-required-role: admin
      responses:
        '202':
          description: The delivery.
          content: { application/json: { schema: { $ref: '#/components/schemas/WebhookDelivery' } } }
components:
  schemas:
    WebhookEvent:
      enum:
        - gate.opened
        - question.asked
        - batch.held
        - kill_switch.changed
        - gate.decided
        - gate.withdrawn
        - write.settled
        - claim.decided
        - case.opened
        - case.closed
        - handover.changed
        - acceptance.requested
    WebhookEvents:
      { type: array, minItems: 1, uniqueItems: true, items: { $ref: '#/components/schemas/WebhookEvent' } }
    WebhookFormat: { enum: [json, slack] }
    NewWebhook:
      type: object
      additionalProperties: false
      required: [name, url, format, events]
      properties:
        name: { $ref: '#/components/schemas/Title' }
        url: { type: string, maxLength: 2000 }
        format: { $ref: '#/components/schemas/WebhookFormat' }
        events: { $ref: '#/components/schemas/WebhookEvents' }
        secret_variable:
          description: The environment variable that holds the signing secret. Without it, the server makes one.
          type: string
          maxLength: 100
    Webhook:
      type: object
      required: [id, name, origin, format, events, paused, secret_variable, created_at, row_version]
      properties:
        id: { type: string }
        name: { type: string }
        origin:
          { type: string, description: 'The rest of the address is often a secret, and is never shown.' }
        format: { $ref: '#/components/schemas/WebhookFormat' }
        events: { $ref: '#/components/schemas/WebhookEvents' }
        paused: { type: boolean }
        secret_variable: { type: [string, 'null'] }
        created_at: { $ref: '#/components/schemas/Time' }
        row_version: { $ref: '#/components/schemas/RowVersion' }
    WebhookDelivery:
      type: object
      required: [id, event, body, state, attempts, outcome, created_at, due_at]
      properties:
        id: { type: string, description: Sent as the `webhook-id` header. }
        event: { anyOf: [{ $ref: '#/components/schemas/WebhookEvent' }, { const: test }] }
        body: { type: string, description: Exactly what is sent. }
        state: { enum: [pending, delivered, failed] }
        attempts: { type: integer }
        outcome: { type: [string, 'null'], description: What came of the last attempt. }
        created_at: { $ref: '#/components/schemas/Time' }
        due_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
