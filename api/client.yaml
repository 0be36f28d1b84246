paths:
  /client/requests:
    get:
      operationId: listRequests
      summary: The requests of the caller's organisation, newest first.
      x-required-role: customer
      x-refreshed-by: [request.updated, acceptance.requested]
      parameters:
        - name: needs_me
          in: query
          description: Only those that wait for an answer or for acceptance.
          schema: { type: boolean }
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of requests.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/RequestSummary' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: sendRequest
      summary: Send a request, which opens a case.
      x-required-role: customer
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewRequest' } } }
      responses:
        '201':
          description: The request.
          content: { application/json: { schema: { $ref: '#/components/schemas/ClientRequest' } } }
  /client/attachments:
    post:
      operationId: uploadAttachment
      summary: Hold any file but a program for a week, until a request or a message names it.
      x-required-role: customer
      parameters:
        - { name: name, in: query, required: true, schema: { $ref: '#/components/schemas/Title' } }
      requestBody:
        required: true
        content: { application/octet-stream: { schema: { type: string, format: binary } } }
      responses:
        '201':
          description: The attachment.
          content: { application/json: { schema: { $ref: '#/components/schemas/Attachment' } } }
  /client/requests/{id}:
    get:
      operationId: getRequest
      summary: One request, with its progress and conversation.
      x-required-role: customer
      x-refreshed-by: [request.updated, acceptance.requested]
      responses:
        '200':
          description: The request.
          content: { application/json: { schema: { $ref: '#/components/schemas/ClientRequest' } } }
  /client/requests/{id}/attachments/{attachment_id}:
    get:
      operationId: downloadAttachment
      summary: A file of the conversation, as it was sent.
      x-required-role: customer
      parameters:
        - { name: attachment_id, in: path, required: true, schema: { type: string } }
      responses:
        '200':
          description: Always a download, so that no browser runs it.
          content: { application/octet-stream: { schema: { type: string, format: binary } } }
  /client/requests/{id}/messages:
    post:
      operationId: writeOnRequest
      summary: Write to the team, or answer a question.
      x-required-role: customer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [text]
              properties:
                text: { $ref: '#/components/schemas/Prose' }
                question_id: { type: string, maxLength: 200 }
                attachment_ids: { $ref: '#/components/schemas/AttachmentIds' }
                origin_key: { $ref: '#/components/schemas/OriginKey' }
      responses:
        '201':
          description: The request as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/ClientRequest' } } }
  /client/requests/{id}/acceptance:
    get:
      operationId: getAcceptance
      summary: The latest summary that the customer was asked to accept.
      x-required-role: customer
      x-refreshed-by: [request.updated, acceptance.requested]
      responses:
        '200':
          description: The acceptance.
          content: { application/json: { schema: { $ref: '#/components/schemas/Acceptance' } } }
    post:
      operationId: decideAcceptance
      summary: Accept the work, which closes the case, or return it with a reason.
      x-required-role: customer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [decision, row_version, artefact_hash]
              properties:
                decision: { enum: [accept, return] }
                reason: { $ref: '#/components/schemas/Prose' }
                row_version: { $ref: '#/components/schemas/RowVersion' }
                artefact_hash: { $ref: '#/components/schemas/Hash' }
      responses:
        '200':
          description: The acceptance as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Acceptance' } } }
  /cases/{id}/request:
    get:
      operationId: previewRequest
      summary: What the customer sees of a case, with handles in place of personal identifiers.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [request.updated, acceptance.requested, claim.decided]
      responses:
        '200':
          description: The customer's view.
          content: { application/json: { schema: { $ref: '#/components/schemas/CaseRequest' } } }
  /cases/{id}/request/replies:
    post:
      operationId: replyToCustomer
      summary: Write to the customer. With `question_id`, put an agent's open question to them in these words.
      x-required-role: engineer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [text]
              properties:
                text: { $ref: '#/components/schemas/Prose' }
                question_id: { type: string, maxLength: 200 }
                options:
                  description: Answers that the customer can give with one tap.
                  type: array
                  maxItems: 10
                  uniqueItems: true
                  items: { $ref: '#/components/schemas/Prose' }
              dependentRequired: { options: [question_id] }
      responses:
        '201':
          description: What the customer now sees.
          content: { application/json: { schema: { $ref: '#/components/schemas/ClientRequest' } } }
  /cases/{id}/request/acceptance:
    post:
      operationId: askForAcceptance
      summary: Ask the customer to accept the work, if the case's verdict allows it. It replaces any earlier asking.
      x-required-role: engineer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [done]
              properties:
                done:
                  {
                    $ref: '#/components/schemas/Prose',
                    description: 'What was done, in the customer’s terms.',
                  }
      responses:
        '201':
          description: The acceptance.
          content: { application/json: { schema: { $ref: '#/components/schemas/Acceptance' } } }
  /inbox: { get: { x-refreshed-by: [request.updated, acceptance.requested] } }
  /inbox/{id}: { get: { x-refreshed-by: [request.updated, acceptance.requested] } }
  /cases: { get: { x-refreshed-by: [request.updated] } }
components:
  schemas:
    InboxKind: { enum: [request] }
    InboxDecision:
      properties:
        decision: { enum: [take] }
        case_type:
          { type: string, description: 'For take: the type of the case, which decides what proof it needs.' }
    AttachmentIds:
      { type: array, maxItems: 10, uniqueItems: true, items: { $ref: '#/components/schemas/Hash' } }
    Attachment:
      type: object
      required: [id, name, bytes]
      properties:
        id: { type: string }
        name: { type: string }
        bytes: { type: integer }
        paper_id: { type: string, description: 'For staff: the paper that it became.' }
    OriginKey:
      description: Names the draft. The same content sent twice under it counts once, whatever the Idempotency-Key.
      type: string
      pattern: '^\S{1,100}$'
    NewRequest:
      type: object
      additionalProperties: false
      required: [title, description]
      properties:
        title: { $ref: '#/components/schemas/Title' }
        description: { $ref: '#/components/schemas/Prose' }
        module:
          {
            $ref: '#/components/schemas/Module',
            description: One of the built-in modules. Support by default.,
          }
        urgent: { type: boolean }
        attachment_ids: { $ref: '#/components/schemas/AttachmentIds' }
        origin_key: { $ref: '#/components/schemas/OriginKey' }
    RequestStatus:
      enum:
        [
          received,
          in_progress,
          on_hold,
          needs_answer,
          needs_acceptance,
          returned,
          accepted,
          closed,
          cancelled,
        ]
    RequestSummary:
      type: object
      required: [id, title, status, stage, sent_at, updated_at]
      properties:
        id: { type: string }
        title: { type: string }
        status: { $ref: '#/components/schemas/RequestStatus' }
        stage: { type: string, description: 'The current stage, in plain words.' }
        sent_at: { $ref: '#/components/schemas/Time' }
        updated_at: { $ref: '#/components/schemas/Time' }
    ClientRequest:
      allOf:
        - $ref: '#/components/schemas/RequestSummary'
        - type: object
          required: [steps, expected_by, conversation]
          properties:
            steps:
              type: array
              items:
                type: object
                required: [text, state]
                properties:
                  text: { type: string }
                  state: { enum: [done, doing, todo] }
            expected_by:
              description: From the usual length of the stages ahead. Null unless the team is working on it.
              oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }]
            conversation: { type: array, items: { $ref: '#/components/schemas/RequestEntry' } }
    CaseRequest:
      description: Each part is null when the case has no such thing.
      type: object
      required: [request, acceptance, checks]
      properties:
        request: { oneOf: [{ $ref: '#/components/schemas/ClientRequest' }, { type: 'null' }] }
        acceptance: { oneOf: [{ $ref: '#/components/schemas/Acceptance' }, { type: 'null' }] }
        checks:
          description: What a summary would say of the checks, if acceptance were asked for now.
          oneOf: [{ $ref: '#/components/schemas/PlainChecks' }, { type: 'null' }]
    RequestEntryKind:
      { enum: [request, message, answer, accepted, returned, reply, question, summary, withdrawn] }
    RequestEntry:
      type: object
      required: [position, kind, by, at, text, attachments]
      properties:
        position: { type: integer }
        kind: { $ref: '#/components/schemas/RequestEntryKind' }
        by: { type: [string, 'null'], description: 'One of the customer’s own people, or null for the team.' }
        at: { $ref: '#/components/schemas/Time' }
        text: { type: string }
        attachments: { type: array, items: { $ref: '#/components/schemas/Attachment' } }
        question:
          type: object
          required: [id, is_open, options]
          properties:
            id: { type: string }
            is_open: { type: boolean }
            options: { type: array, items: { type: string } }
    PlainChecks:
      type: object
      required: [verified, checked, not_checked]
      properties:
        verified: { type: boolean }
        chosen_by: { $ref: '#/components/schemas/CheckChooser' }
        checked: { type: array, items: { type: string } }
        failed: { description: Only when a check failed., type: array, items: { type: string } }
        not_checked: { type: array, items: { type: string } }
    AcceptanceSummary:
      type: object
      required: [request_id, title, asked, done, checks]
      properties:
        request_id: { type: string }
        title: { type: string }
        asked: { type: string }
        done: { type: string }
        checks: { $ref: '#/components/schemas/PlainChecks' }
    Acceptance:
      type: object
      required: [state, row_version, artefact_hash, summary, asked_at, decision]
      properties:
        state: { enum: [waiting, accepted, returned, withdrawn] }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        artefact_hash:
          {
            $ref: '#/components/schemas/Hash',
            description: The hash of `summary` as the customer receives it.,
          }
        summary: { $ref: '#/components/schemas/AcceptanceSummary' }
        asked_at: { $ref: '#/components/schemas/Time' }
        decision:
          description: An acceptance that a reopening withdrew keeps its decision.
          type: [object, 'null']
          required: [by, at, reason, record_hash]
          properties:
            by: { type: string }
            at: { $ref: '#/components/schemas/Time' }
            reason: { type: string }
            record_hash:
              { $ref: '#/components/schemas/Hash', description: Of the ledger record of this decision. }
    CardContent:
      anyOf:
        - $ref: '#/components/schemas/CustomerCard'
    CustomerCard:
      description: Something that the customer wrote or was told.
      type: object
      required: [kind, payload]
      properties:
        kind: { const: customer }
        payload:
          type: object
          required: [entry, text]
          properties:
            entry: { $ref: '#/components/schemas/RequestEntryKind' }
            text: { type: string }
