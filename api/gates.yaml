paths:
  /cases/{id}/gates:
    post:
      operationId: openGate
      summary: Ask people to decide on a packet.
      x-required-role: [agent, engineer]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewGate' } } }
      responses:
        '201':
          description: The gate.
          content: { application/json: { schema: { $ref: '#/components/schemas/Gate' } } }
  /gates:
    get:
      operationId: listGates
      summary: Gates, newest first, without their packets.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [gate.opened, gate.decided, gate.withdrawn, write.settled, control.changed]
      parameters:
        - $ref: '#/components/parameters/Search'
        - {
            name: state,
            in: query,
            schema: { type: array, items: { $ref: '#/components/schemas/GateState' } },
          }
        - { name: case_id, in: query, schema: { type: string } }
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of gates.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/GateSummary' } }
                  next: { $ref: '#/components/schemas/Next' }
  /gates/{id}:
    get:
      operationId: getGate
      summary: One gate. With `wait`, the request is held while it is open, or until a question is asked at it.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [gate.decided, gate.withdrawn, write.settled, control.changed, case.updated]
      parameters:
        - $ref: '#/components/parameters/Wait'
      responses:
        '200':
          description: The gate.
          content: { application/json: { schema: { $ref: '#/components/schemas/Gate' } } }
  /gates/{id}/decide:
    post:
      operationId: decideGate
      summary: Approve, reject or ask for changes. The caller must hold the gate's own role.
      x-required-role: [approver, admin]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [decision, row_version, artefact_hash]
              properties:
                decision: { $ref: '#/components/schemas/GateChoice' }
                row_version: { $ref: '#/components/schemas/RowVersion' }
                artefact_hash:
                  $ref: '#/components/schemas/Hash'
                  description: The hash that the caller computed from the packet it read.
                reason: { $ref: '#/components/schemas/Prose', description: Needed unless approving. }
                assertion: { $ref: '#/components/schemas/PasskeyAssertion' }
      responses:
        '200':
          description: The gate as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Gate' } } }
  /gates/{id}/revise:
    post:
      operationId: reviseGate
      summary: Replace your own gate by a new one, which starts with no approvals.
      x-required-role: [agent, engineer]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, packet]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                packet: { $ref: '#/components/schemas/Packet' }
                expires_in_s: { $ref: '#/components/schemas/Lifetime' }
      responses:
        '201':
          description: The new gate.
          content: { application/json: { schema: { $ref: '#/components/schemas/Gate' } } }
components:
  schemas:
    GateState: { enum: [open, approved, rejected, changes_requested, superseded, expired] }
    GateChoice: { enum: [approve, reject, request_changes] }
    GateRole: { enum: [approver, admin] }
    GateKind:
      description: Who built the packet. In a `request`, every word is the requester's own.
      enum: [request]
    Lifetime: { type: integer, minimum: 1, maximum: 7776000, description: Seconds. Seven days by default. }
    Packet:
      description: |
        All that the approver reads. Only the title is required, and the console draws every field that is
        there. It gives these a place of their own: `what`, `why`, `target`, `risk` (low, medium or high),
        `changes` (a list of `{target, before, after}`), `expected_counts`, `revert` and `uncertainties`.
      type: object
      additionalProperties: true
      required: [title]
      properties:
        title: { $ref: '#/components/schemas/Title' }
    NewGate:
      type: object
      additionalProperties: false
      required: [packet]
      properties:
        packet: { $ref: '#/components/schemas/Packet' }
        role: { $ref: '#/components/schemas/GateRole', description: '`approver` by default.' }
        approvals_required:
          { type: integer, minimum: 1, maximum: 5, description: Distinct people. One by default. }
        expires_in_s: { $ref: '#/components/schemas/Lifetime' }
        key:
          {
            type: string,
            pattern: '^[\w.-]+$',
            maxLength: 60,
            description: The gate's name in the module manifest.,
          }
    GateDecision:
      type: object
      required: [decision, by, at, reason]
      properties:
        decision: { $ref: '#/components/schemas/GateChoice' }
        by: { $ref: '#/components/schemas/Actor' }
        at: { $ref: '#/components/schemas/Time' }
        reason: { type: [string, 'null'] }
    GateSummary:
      type: object
      required:
        [
          id,
          row_version,
          artefact_hash,
          kind,
          key,
          title,
          risk,
          state,
          role,
          case_id,
          case,
          requested_by,
          approvals_required,
          decisions,
          opened_at,
          expires_at,
          settled_at,
          supersedes,
          superseded_by,
        ]
      properties:
        withheld:
          const: true
          description: You may not see the rows of its write, so its packet and hash are left out.
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        artefact_hash: { $ref: '#/components/schemas/Hash', description: The hash of the packet. }
        kind: { $ref: '#/components/schemas/GateKind' }
        key: { type: [string, 'null'] }
        title: { type: string }
        risk: { oneOf: [{ $ref: '#/components/schemas/Risk' }, { type: 'null' }] }
        state: { $ref: '#/components/schemas/GateState' }
        role: { $ref: '#/components/schemas/GateRole' }
        case_id: { type: string }
        case: { $ref: '#/components/schemas/CaseLink' }
        requested_by: { $ref: '#/components/schemas/Actor' }
        approvals_required: { type: integer }
        decisions: { type: array, items: { $ref: '#/components/schemas/GateDecision' } }
        opened_at: { $ref: '#/components/schemas/Time' }
        expires_at: { $ref: '#/components/schemas/Time', description: Withdrawing it brings this forward. }
        settled_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
        supersedes: { type: [string, 'null'] }
        superseded_by: { type: [string, 'null'] }
        end_reason:
          description: Why an `expired` gate was withdrawn before its time. Null if it ran out, or has not ended.
          type: [string, 'null']
        risk_source: { $ref: '#/components/schemas/RiskSource' }
        write_state:
          $ref: '#/components/schemas/WriteState'
          description: What has become of the write, for an approved gate of the kind `write`.
    RiskSource:
      description: >-
        Who set a gate's risk: `asker`, a rule as `POLICY/RULE`, or `policy` where no rule is named.
        Null for what is no gate, or has no risk.
      type: [string, 'null']
    Gate:
      allOf:
        - $ref: '#/components/schemas/GateSummary'
        - type: object
          required: [packet]
          properties:
            packet: { $ref: '#/components/schemas/Packet' }
    InboxKind: { enum: [gate] }
    InboxDecision:
      properties:
        decision: { enum: [approve, reject, request_changes] }
    CardContent:
      anyOf:
        - $ref: '#/components/schemas/GateCard'
        - $ref: '#/components/schemas/DecisionCard'
    GateCard:
      type: object
      required: [kind, payload]
      properties:
        kind: { const: gate }
        payload:
          type: object
          required: [gate_id, title, supersedes]
          properties:
            gate_id: { type: string }
            title: { type: string }
            supersedes: { type: [string, 'null'] }
    DecisionCard:
      type: object
      required: [kind, payload]
      properties:
        kind: { const: decision }
        payload:
          type: object
          required: [gate_id, title, state]
          properties:
            gate_id: { type: string }
            title: { type: string }
            state:
              {
                $ref: '#/components/schemas/GateState',
                description: '`open` after an approval that needs another.',
              }
            reason: { type: string }
