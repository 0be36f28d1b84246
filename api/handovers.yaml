paths:
  /cases/{id}/handovers:
    post:
      operationId: requestHandover
      summary: Ask another module for work. An engineer accepts it with a sub-case, or rejects it, from the Inbox.
      x-required-role: [agent, engineer]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewHandover' } } }
      responses:
        '201':
          description: The handover.
          content: { application/json: { schema: { $ref: '#/components/schemas/Handover' } } }
  /handovers/{id}:
    get:
      operationId: getHandover
      summary: One handover. With `wait`, the request is held until it has ended.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [handover.changed, claim.decided]
      parameters:
        - $ref: '#/components/parameters/Wait'
        - name: until
          in: query
          description: '`answered` ends the wait at acceptance too.'
          schema: { enum: [answered, ended] }
      responses:
        '200':
          description: The handover.
          content: { application/json: { schema: { $ref: '#/components/schemas/Handover' } } }
  /handovers/{id}/complete:
    post:
      operationId: completeHandover
      summary: Report a sub-case's result to the case that asked. Neither case closes.
      x-required-role: [agent, engineer]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/HandoverReport' } } }
      responses:
        '200':
          description: The handover as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Handover' } } }
  /handovers/{id}/withdraw:
    post:
      operationId: withdrawHandover
      summary: Take a handover back. A sub-case stays open, and loses the reads that it inherited.
      x-required-role: [agent, engineer]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, reason]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                reason: { $ref: '#/components/schemas/Prose' }
      responses:
        '200':
          description: The handover as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Handover' } } }
  /inbox: { get: { x-refreshed-by: [handover.changed, claim.decided, case.updated, case.closed] } }
  /cases: { get: { x-refreshed-by: [handover.changed] } }
  /cases/{id}: { get: { x-refreshed-by: [handover.changed] } }
components:
  schemas:
    HandoverState: { enum: [requested, accepted, rejected, expired, withdrawn, completed] }
    NewHandover:
      type: object
      additionalProperties: false
      required: [to_module, what, why, done_means]
      properties:
        to_module: { $ref: '#/components/schemas/Module' }
        case_type:
          { type: string, maxLength: 64, description: "The sub-case's. By default, its module's first." }
        what: { $ref: '#/components/schemas/Title', description: It becomes the title of the sub-case. }
        why: { $ref: '#/components/schemas/Prose' }
        done_means:
          description: What must be true at the end. The items get the ids item-1, item-2 and so on.
          type: array
          minItems: 1
          maxItems: 20
          items: { $ref: '#/components/schemas/Prose' }
        paper_ids:
          description: Papers of this case that the sub-case inherits, as they are now.
          type: array
          maxItems: 50
          uniqueItems: true
          items: { type: string }
        inherit_reads:
          type: boolean
          description: Lets the sub-case read through the connectors that this case's agent reaches. Never write.
        expires_in_s: { $ref: '#/components/schemas/Lifetime' }
    HandoverReport:
      type: object
      additionalProperties: false
      required: [row_version, result, summary, proof_level, revert_path, done_means]
      properties:
        row_version: { $ref: '#/components/schemas/RowVersion' }
        result: { enum: [done, partial, failed] }
        summary: { $ref: '#/components/schemas/Prose' }
        proof_level: { $ref: 'contracts/handover-packet.schema.json#/$defs/proof_level' }
        revert_path: { $ref: '#/components/schemas/Prose', description: How the changes can still be undone. }
        changes:
          type: array
          maxItems: 50
          items:
            type: object
            additionalProperties: false
            required: [text]
            properties:
              text: { $ref: '#/components/schemas/Prose' }
              write_ids:
                { type: array, maxItems: 100, items: { type: string }, description: Writes of the sub-case. }
        done_means:
          description: An answer to each item of the request.
          type: array
          maxItems: 20
          items:
            type: object
            additionalProperties: false
            required: [id, met]
            properties:
              id: { type: string }
              met: { type: boolean }
              evidence: { $ref: '#/components/schemas/Prose' }
    Handover:
      type: object
      required:
        [
          id,
          row_version,
          artefact_hash,
          state,
          case,
          sub_case,
          sub_case_claim,
          requested_by,
          requested_at,
          answered_by,
          packet,
          paper,
        ]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        artefact_hash: { $ref: '#/components/schemas/Hash', description: The hash of the packet's `request`. }
        state: { $ref: '#/components/schemas/HandoverState' }
        case: { $ref: '#/components/schemas/CaseLink' }
        sub_case: { oneOf: [{ $ref: '#/components/schemas/CaseLink' }, { type: 'null' }] }
        sub_case_claim:
          description: The state of the sub-case's newest claim. A report is only its reporter's word.
          oneOf: [{ $ref: '#/components/schemas/ClaimState' }, { type: 'null' }]
        requested_by: { $ref: '#/components/schemas/Actor' }
        requested_at: { $ref: '#/components/schemas/Time' }
        answered_by: { oneOf: [{ $ref: '#/components/schemas/Actor' }, { type: 'null' }] }
        packet: { $ref: 'contracts/handover-packet.schema.json' }
        paper:
          $ref: 'contracts/handover-packet.schema.json#/$defs/paper'
          description: The packet as a paper of the case that asked.
    InboxKind: { enum: [handover] }
    InboxDecision:
      properties:
        decision: { enum: [accept, reject] }
        predicted_minutes:
          { type: integer, minimum: 1, maximum: 525600, description: Needed to accept a handover. }
        agent_id:
          {
            type: string,
            description: "The agent that is to work an accepted handover's sub-case, or a request that is taken.",
          }
    CardContent:
      anyOf:
        - $ref: '#/components/schemas/SubCaseCard'
    SubCaseCard:
      description: One step of a handover, on the case that asked and on its sub-case.
      type: object
      required: [kind, payload]
      properties:
        kind: { const: sub_case }
        payload:
          type: object
          required: [handover_id, state]
          properties:
            handover_id: { type: string }
            state: { $ref: '#/components/schemas/HandoverState' }
            reason: { type: string }
            restored: { type: boolean, description: A reopening put the handover back in this state. }
            paper:
              $ref: 'contracts/handover-packet.schema.json#/$defs/paper'
              description: The version of the packet that holds this report.
