paths:
  /cases/{id}/claims:
    post:
      operationId: submitClaim
      summary: Say that the work is done. The server adds the case's writes, and checks for itself.
      x-required-role: agent
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewClaim' } } }
      responses:
        '201':
          description: The claim, still being checked.
          content: { application/json: { schema: { $ref: '#/components/schemas/Claim' } } }
    get:
      operationId: listClaims
      summary: The case's claims, newest first. Only the newest governs.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [claim.decided, case.updated]
      parameters:
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of claims.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/Claim' } }
                  next: { $ref: '#/components/schemas/Next' }
  /cases/{id}/verdict:
    get:
      operationId: getCaseVerdict
      summary: The newest claim's verdict, and what it means for closing the case.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [claim.decided, case.updated]
      responses:
        '200':
          description: Where the case stands.
          content: { application/json: { schema: { $ref: '#/components/schemas/CaseVerdict' } } }
  /cases/{id}/evidence:
    post:
      operationId: postEvidence
      summary: Report an independent check, before or after the claim. The server stamps its time.
      x-required-role: verifier
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewEvidence' } } }
      responses:
        '201':
          description: The evidence as it was recorded.
          content: { application/json: { schema: { $ref: '#/components/schemas/EvidenceReceipt' } } }
  /claims/{id}:
    get:
      operationId: getClaim
      summary: One claim. With `wait`, the request is held while it is being checked.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [claim.decided, case.updated]
      parameters:
        - $ref: '#/components/parameters/Wait'
      responses:
        '200':
          description: The claim.
          content: { application/json: { schema: { $ref: '#/components/schemas/Claim' } } }
  /claims/{id}/check:
    post:
      operationId: checkClaim
      summary: Look at the target systems again, and decide afresh.
      x-required-role: [engineer, approver, admin, agent]
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, additionalProperties: false } } }
      responses:
        '200':
          description: The claim as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Claim' } } }
  /claims/{id}/set-aside:
    post:
      operationId: setEvidenceAside
      summary: Stop counting a failed check that was itself mistaken. The read-back of a governed write always counts.
      x-required-role: approver
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, evidence_id, reason]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                evidence_id: { type: string, maxLength: 200 }
                reason: { $ref: '#/components/schemas/Prose' }
      responses:
        '200':
          description: The claim, being checked again.
          content: { application/json: { schema: { $ref: '#/components/schemas/Claim' } } }
  /claims/{id}/export:
    get:
      operationId: exportClaim
      summary: A decided claim as a Completion Claim v0.1 document.
      x-required-role: [engineer, approver, admin, auditor]
      responses:
        '200':
          description: The document.
          content: { application/json: { schema: { $ref: 'contracts/completion-claim.schema.json' } } }
components:
  schemas:
    VerdictState: { enum: [verified, unverified, refuted] }
    ClaimState: { enum: [checking, verified, unverified, refuted] }
    CheckType: { $ref: 'contracts/completion-claim.schema.json#/$defs/check_type' }
    Covers:
      description: Ids of the claim's mutations.
      type: array
      maxItems: 500
      items: { type: string, maxLength: 64 }
    NewClaim:
      description: '`claimed_outcome` is enough. A whole v0.1 document is accepted too.'
      type: object
      additionalProperties: false
      required: [claimed_outcome]
      properties:
        claimed_outcome: { type: string, maxLength: 8000, description: 'Shown, and never scored.' }
        spec_version: { const: '0.1' }
        task: { $ref: '#/components/schemas/ClaimTask' }
        mutations:
          description: Changes made outside Countersign. Governed writes are added by the server, under their own ids.
          type: array
          maxItems: 500
          items: { $ref: 'contracts/completion-claim.schema.json#/$defs/mutation' }
        evidence:
          description: Kept as `self_attested`, whatever it calls itself.
          type: array
          maxItems: 100
          items: { $ref: 'contracts/completion-claim.schema.json#/$defs/evidence' }
        checks:
          description: Further checks for the server to make. They never cover a governed write.
          type: array
          maxItems: 20
          items: { $ref: '#/components/schemas/NamedCheck' }
        policy: { description: Ignored. The policy is the case type's. }
        verdict: { description: Ignored. }
    ClaimTask:
      type: object
      required: [id, description]
      properties:
        id: { type: string, maxLength: 200 }
        description: { type: string, maxLength: 2000 }
        requested_by: { type: string, maxLength: 200 }
    NamedCheck:
      description: Either `table`, `where` and `rows`, or `path` and perhaps `fields`.
      type: object
      additionalProperties: false
      required: [connector]
      properties:
        connector: { type: string, pattern: '^\S+$', maxLength: 100 }
        table: { type: string, minLength: 1, maxLength: 200 }
        where:
          type: array
          minItems: 1
          maxItems: 20
          items: { $ref: 'contracts/write-packet.schema.json#/$defs/condition' }
        rows:
          description: Every row that should match, in any order, with the same columns in each. Values are text or null.
          type: array
          maxItems: 200
          items: { type: object, minProperties: 1, additionalProperties: { type: [string, 'null'] } }
        path: { type: string, pattern: '^/', maxLength: 300, description: Expected to answer 200. }
        fields:
          description: Top-level fields that the JSON at `path` should have. Without them it is a health check.
          type: object
          minProperties: 1
          additionalProperties: true
        covers: { $ref: '#/components/schemas/Covers' }
    NewEvidence:
      type: object
      additionalProperties: false
      required: [check_type, target, expected, observed_value]
      properties:
        check_type: { $ref: '#/components/schemas/CheckType' }
        target:
          type: string
          pattern: '\S'
          maxLength: 500
          description: What was checked. Your later result for the same target replaces this one.
        expected: {}
        observed_value: {}
        covers:
          $ref: '#/components/schemas/Covers'
          description: By default, the earlier changes that the agent declares and that this type of check can show.
    EvidenceReceipt:
      type: object
      required: [id, at, passes]
      properties:
        id: { type: string }
        at: { $ref: '#/components/schemas/Time' }
        passes: { type: boolean }
    ClaimMutation:
      type: object
      required: [id, kind, target, at, governed]
      properties:
        id: { type: string }
        kind: { enum: [state_write, file_change, deployment, message_sent, other] }
        target: { type: string }
        at: { $ref: '#/components/schemas/Time' }
        governed: { type: boolean, description: 'From the write log, and not from the agent.' }
        title: { type: string }
    EvidenceSource:
      description: |
        `read_back`: the server's own check of a governed write. `named_check`: made by the server, chosen by the
        agent. `verifier`: posted with a verifier token. `claimant`: the agent's own word.
      enum: [read_back, named_check, verifier, claimant]
    ClaimEvidence:
      type: object
      required: [id, source, by, check_type, target, at, covers, observed_value, counts, passes, why_not]
      properties:
        id: { type: string }
        source: { $ref: '#/components/schemas/EvidenceSource' }
        by: { $ref: '#/components/schemas/Actor' }
        connector: { type: string }
        check_type: { $ref: '#/components/schemas/CheckType' }
        target: { type: string }
        at: { $ref: '#/components/schemas/Time' }
        covers: { type: array, items: { type: string } }
        expected: {}
        observed_value: {}
        withheld: { const: true, description: 'The values are left out, because you may not see those rows.' }
        counts: { type: boolean }
        passes: { type: [boolean, 'null'], description: Null when nothing was expected. }
        why_not:
          type: array
          items:
            type: object
            required: [code, message]
            properties:
              code:
                enum:
                  [
                    not_independent,
                    no_expectation,
                    unknown_mutation,
                    too_early,
                    in_the_future,
                    too_old,
                    set_aside,
                    could_not_fail,
                    agent_chosen,
                  ]
              message: { type: string }
    ClaimRemark:
      description: What a reader must know besides the verdict.
      type: object
      required: [code, message]
      properties:
        code:
          {
            enum:
              [
                reverted,
                later_write,
                overwritten,
                unsettled,
                not_checked,
                not_covered,
                agent_chosen,
                set_aside,
              ],
          }
        message: { type: string }
    CheckChooser:
      description: Who chose the checks on which a verdict of `verified` rests.
      enum: [others, both, agent]
    Claim:
      type: object
      required:
        [
          id,
          row_version,
          case_id,
          claimant,
          submitted_at,
          claimed_outcome,
          state,
          verdict,
          policy,
          mutations,
          evidence,
          remarks,
          superseded_by,
        ]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        case_id: { type: string }
        claimant: { $ref: '#/components/schemas/Actor' }
        submitted_at: { $ref: '#/components/schemas/Time' }
        claimed_outcome: { type: string }
        chosen_by: { $ref: '#/components/schemas/CheckChooser' }
        state: { $ref: '#/components/schemas/ClaimState' }
        verdict:
          description: The last one reached. While the state is `checking`, it no longer holds.
          oneOf: [{ $ref: '#/components/schemas/Verdict' }, { type: 'null' }]
        policy: { $ref: 'contracts/completion-claim.schema.json#/$defs/policy' }
        mutations: { type: array, items: { $ref: '#/components/schemas/ClaimMutation' } }
        evidence: { type: array, items: { $ref: '#/components/schemas/ClaimEvidence' } }
        remarks: { type: array, items: { $ref: '#/components/schemas/ClaimRemark' } }
        superseded_by: { type: [string, 'null'] }
    Verdict:
      type: object
      required: [state, reason, unmet, decided_at]
      properties:
        state: { $ref: '#/components/schemas/VerdictState' }
        reason: { type: string }
        unmet: { type: array, items: { type: string } }
        decided_at: { $ref: '#/components/schemas/Time' }
    CaseVerdict:
      type: object
      required: [claim, policy, closing, explanation]
      properties:
        claim:
          oneOf:
            - type: 'null'
            - type: object
              required: [id, seq_no, state, verdict, remarks]
              properties:
                id: { type: string }
                seq_no: { type: integer, description: The position of its card. }
                chosen_by: { $ref: '#/components/schemas/CheckChooser' }
                state: { $ref: '#/components/schemas/ClaimState' }
                verdict: { oneOf: [{ $ref: '#/components/schemas/Verdict' }, { type: 'null' }] }
                remarks: { type: array, items: { $ref: '#/components/schemas/ClaimRemark' } }
        policy: { $ref: 'contracts/completion-claim.schema.json#/$defs/policy' }
        closing: { enum: [allowed, warned, blocked], description: It governs asking for acceptance too. }
        explanation: { type: string }
    CardContent:
      anyOf:
        - $ref: '#/components/schemas/ClaimCard'
        - $ref: '#/components/schemas/VerdictCard'
        - $ref: '#/components/schemas/EvidenceCard'
    ClaimCard:
      type: object
      required: [kind, payload]
      properties:
        kind: { const: claim }
        payload:
          type: object
          required: [claim_id, claimed_outcome]
          properties:
            claim_id: { type: string }
            claimed_outcome: { type: string }
    VerdictCard:
      description: A verdict has changed.
      type: object
      required: [kind, payload]
      properties:
        kind: { const: verdict }
        payload:
          type: object
          required: [claim_id, state, previous, reason]
          properties:
            claim_id: { type: string }
            state: { $ref: '#/components/schemas/VerdictState' }
            previous: { $ref: '#/components/schemas/VerdictState' }
            reason: { type: string }
    EvidenceCard:
      description: A verifier has reported, or a person has set a check aside.
      type: object
      required: [kind, payload]
      properties:
        kind: { const: evidence }
        payload:
          type: object
          required: [evidence_id, check_type, target, outcome]
          properties:
            evidence_id: { type: string }
            check_type: { $ref: '#/components/schemas/CheckType' }
            target: { type: string }
            outcome: { enum: [passed, failed, set_aside] }
            reason: { type: string }
