paths:
  /cases/{id}/writes:
    post:
      operationId: proposeWrite
      summary:
        Propose a write, as plain SQL with its connector, or by a shape. The server dry-runs it, finds every row
        that it would change, and asks policy. A refusal is a write in the state `refused`.
      x-required-role: [agent, engineer]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewWrite' } } }
      responses:
        '201':
          description: The write.
          content: { application/json: { schema: { $ref: '#/components/schemas/Write' } } }
  /cases/{id}/reads:
    post:
      operationId: readThroughConnector
      summary: Read a connected system with a SELECT or a structured query, if policy allows it. The read is recorded.
      x-required-role: [agent, engineer]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewRead' } } }
      responses:
        '200':
          description: What was read, or why not.
          content: { application/json: { schema: { $ref: '#/components/schemas/ReadResult' } } }
  /writes:
    get:
      operationId: listWrites
      summary: The write log, newest first.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by:
        [write.settled, gate.opened, gate.decided, batch.held, batch.decided, kill_switch.changed]
      parameters:
        - name: state
          in: query
          schema: { type: array, items: { $ref: '#/components/schemas/WriteState' } }
        - { name: case_id, in: query, schema: { type: string } }
        - { name: shape_id, in: query, schema: { type: string } }
        - name: table
          in: query
          description: With `key`, and for staff only. Gives the writes that changed that row, each with `row_change`.
          schema: { type: string, pattern: '\S', maxLength: 200 }
        - name: key
          in: query
          description: The row's primary key. Put commas between the values of a key of several columns.
          schema: { type: string, pattern: '\S', maxLength: 1000 }
        - { $ref: '#/components/parameters/Cursor' }
        - { $ref: '#/components/parameters/Limit' }
      responses:
        '200':
          description: A page of writes.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/WriteSummary' } }
                  next: { $ref: '#/components/schemas/Next' }
  /writes/{id}:
    get:
      operationId: getWrite
      summary: One write. With `wait`, the request is held until it has an outcome.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by:
        [
          write.settled,
          gate.opened,
          gate.decided,
          batch.held,
          batch.decided,
          kill_switch.changed,
          case.updated,
        ]
      parameters: [{ $ref: '#/components/parameters/Wait' }]
      responses:
        '200':
          description: The write.
          content: { application/json: { schema: { $ref: '#/components/schemas/Write' } } }
  /writes/{id}/rows:
    get:
      operationId: listWriteRows
      summary:
        The rows that a write changes, by its own steps, cascades and triggers. A cursor is a row's place
        in the whole effect, from 0.
      x-required-role: [engineer, approver, admin, auditor, agent]
      parameters:
        - name: of
          in: query
          description: The rows that were proposed (the default), or those that really changed.
          schema: { enum: [proposal, result] }
        - { name: table, in: query, schema: { type: string } }
        - { name: cause, in: query, schema: { $ref: contracts/write-packet.schema.json#/$defs/cause } }
        - { $ref: '#/components/parameters/Cursor' }
        - { $ref: '#/components/parameters/Limit' }
      responses:
        '200':
          description: A page of rows. For an agent it ends early, to stay under 32 kB.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items:
                    { type: array, items: { $ref: contracts/write-packet.schema.json#/$defs/effect_row } }
                  next: { $ref: '#/components/schemas/Next' }
  /writes/{id}/revert:
    post:
      operationId: revertWrite
      summary: Propose to take back a committed write's whole effect, as a write of its own that goes to a gate.
      x-required-role: [engineer, approver, agent]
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
        '201':
          description: The new write.
          content: { application/json: { schema: { $ref: '#/components/schemas/Write' } } }
  /writes/{id}/check:
    post:
      operationId: checkWrite
      summary: Ask the target again what landed of a write whose outcome is unknown.
      x-required-role: [approver, engineer]
      responses:
        '200':
          description: The write as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Write' } } }
  /writes/{id}/resolve:
    post:
      operationId: resolveWrite
      summary: Say what became of a write whose outcome is unknown.
      x-required-role: approver
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [decision, row_version, artefact_hash, reason]
              properties:
                decision: { $ref: '#/components/schemas/WriteResolution' }
                row_version: { $ref: '#/components/schemas/RowVersion' }
                artefact_hash:
                  { $ref: '#/components/schemas/Hash', description: The hash of the write's packet. }
                reason: { $ref: '#/components/schemas/Prose' }
      responses:
        '200':
          description: The write as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Write' } } }
  /inbox: { get: { x-refreshed-by: [write.settled] } }
components:
  schemas:
    WriteState:
      enum:
        [
          gated,
          held,
          approved,
          running,
          unknown,
          committed,
          reverted,
          rolled_back,
          refused,
          rejected,
          changes_requested,
          withdrawn,
        ]
    WriteResolution:
      description: '`retry` is allowed only when the target has answered `none`.'
      enum: [landed, not_landed, retry]
    NewWrite:
      type: object
      additionalProperties: false
      required: [title, why]
      properties:
        title: { $ref: '#/components/schemas/Title' }
        why: { $ref: '#/components/schemas/Prose' }
        connector: { $ref: contracts/write-shape.schema.json#/$defs/name, description: With `sql`. }
        sql:
          $ref: contracts/write-shape.schema.json#/$defs/sql
          description:
            INSERT, UPDATE or DELETE statements, which run as one transaction and always go to a gate. Give this
            or `shape`.
        shape:
          description: The name of an approved shape, or a shape for this write alone, which always goes to a gate.
          if: { type: string }
          else: { $ref: contracts/write-shape.schema.json }
          anyOf: [{ type: string }, { $ref: contracts/write-shape.schema.json }]
        parameters:
          type: object
          maxProperties: 200
          additionalProperties: { $ref: contracts/write-shape.schema.json#/$defs/argument }
        uncertainties: { type: array, maxItems: 20, items: { type: string, pattern: \S, maxLength: 2000 } }
        supersedes: { type: string, description: 'Your own write at a gate, which this one revises.' }
    NewRead:
      type: object
      additionalProperties: false
      required: [connector]
      properties:
        connector: { $ref: contracts/write-shape.schema.json#/$defs/name }
        sql:
          {
            $ref: contracts/write-shape.schema.json#/$defs/sql,
            description: One SELECT. Give this or `query`.,
          }
        cursor:
          description: The `next` of the page before, or "0". Each page runs the read again, so give it an ORDER BY.
          type: string
          maxLength: 15
        limit: { type: integer, minimum: 1, maximum: 500 }
        query:
          oneOf:
            - type: object
              additionalProperties: false
              required: [table, where]
              properties:
                table: { $ref: contracts/write-shape.schema.json#/$defs/table }
                where:
                  type: array
                  minItems: 1
                  maxItems: 20
                  items: { $ref: contracts/write-packet.schema.json#/$defs/condition }
                columns:
                  type: array
                  minItems: 1
                  maxItems: 200
                  items: { $ref: contracts/write-shape.schema.json#/$defs/column }
            - type: object
              additionalProperties: false
              required: [path]
              properties: { path: { $ref: contracts/write-shape.schema.json#/$defs/path } }
    ReadResult:
      type: object
      required: [outcome]
      properties:
        outcome: { enum: [read, refused] }
        value: { description: 'Rows, with each value as text or null, or `{status, body}`.' }
        next:
          $ref: '#/components/schemas/Next'
          description: For rows in pages, which end early to stay under 32 kB.
        reason: { type: string }
    WriteCheck:
      description: One of the auditor's four checks. It holds when it has no violations.
      type: object
      required: [rule, violations]
      properties:
        rule: { enum: [shape_in_force, steps_match, parameters_bound, counts_match] }
        violations: { type: array, items: { $ref: '#/components/schemas/Violation' } }
    RowDrift:
      description: A row that is not as it was shown. Null stands for a row that is not among them.
      type: object
      required: [table, key, expected, found]
      properties:
        table: { type: string }
        key: { $ref: contracts/write-packet.schema.json#/$defs/row }
        expected: { oneOf: [{ $ref: contracts/write-packet.schema.json#/$defs/row }, { type: 'null' }] }
        found: { oneOf: [{ $ref: contracts/write-packet.schema.json#/$defs/row }, { type: 'null' }] }
    WriteGatePacket:
      description: The packet of a gate of kind `write`.
      type: object
      required: [title, risk, write_id, write, checks, why_gated]
      properties:
        title: { type: string }
        risk: { $ref: '#/components/schemas/Risk' }
        write_id: { type: string }
        write: { $ref: contracts/write-packet.schema.json }
        checks: { type: array, items: { $ref: '#/components/schemas/WriteCheck' } }
        why_gated: { type: string }
        rule:
          description: The policy rule that sent it to the gate, and set its risk.
          type: object
          required: [policy, id]
          properties: { policy: { type: string }, id: { type: string } }
    WriteSummary:
      type: object
      required:
        [
          id,
          row_version,
          state,
          title,
          consequence,
          case_id,
          case,
          connector_id,
          form,
          packet_hash,
          shape_id,
          gate_id,
          batch_id,
          reverts,
          reverted_by,
          reason,
          landed,
          proposed_by,
          proposed_at,
          started_at,
          settled_at,
        ]
      properties:
        withheld:
          const: true
          description: You may not see its rows, so its SQL, values and hash are left out too.
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        state: { $ref: '#/components/schemas/WriteState' }
        title: { type: string }
        consequence: { type: string, description: Such as "update 3 rows in policies". }
        case_id: { type: string }
        case: { $ref: '#/components/schemas/CaseLink' }
        connector_id: { type: string }
        form: { $ref: contracts/write-shape.schema.json#/$defs/form }
        packet_hash: { $ref: '#/components/schemas/Hash' }
        shape_id: { type: [string, 'null'] }
        gate_id: { type: [string, 'null'] }
        batch_id: { type: [string, 'null'] }
        reverts: { type: [string, 'null'] }
        reverted_by:
          type: [string, 'null']
          description: The latest revert that was proposed and not refused.
        reason: { type: [string, 'null'], description: Why it ended as it did. }
        landed:
          description: The target's last answer after an interruption.
          enum: [all, none, partial, unknown, null]
        proposed_by: { $ref: '#/components/schemas/Actor' }
        proposed_at: { $ref: '#/components/schemas/Time' }
        started_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
        no_return_at:
          description: When it passed its point of no return, after which no stop or cancellation can hold it.
          oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }]
        settled_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
    Write:
      allOf:
        - { $ref: '#/components/schemas/WriteSummary' }
        - type: object
          required: [packet, checks, permission, changes, effect, drift, waiting_for]
          properties:
            packet: { $ref: contracts/write-packet.schema.json }
            checks:
              type: array
              items: { $ref: '#/components/schemas/WriteCheck' }
              description: Empty when the write was refused before its dry run.
            permission: { $ref: '#/components/schemas/Permission', description: As it was at the proposal. }
            changes:
              type: array
              items: { $ref: contracts/write-packet.schema.json#/$defs/change }
              description: What the target reported. Empty until then.
            effect:
              description: What really changed. Null until the write has landed.
              oneOf: [{ $ref: contracts/write-packet.schema.json#/$defs/effect }, { type: 'null' }]
            output:
              description: What a tool answered.
              oneOf: [{ $ref: '#/components/schemas/ToolOutput' }, { type: 'null' }]
            drift: { type: array, items: { $ref: '#/components/schemas/RowDrift' } }
            waiting_for: { type: [string, 'null'], description: What keeps an approved write from running. }
            waits_until:
              description: While it waits for its target, when its approval expires and it is no longer tried.
              oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }]
    GateKind: { enum: [write] }
    InboxKind: { enum: [write] }
    InboxDecision: { properties: { decision: { enum: [landed, not_landed, retry] } } }
    CardContent: { anyOf: [{ $ref: '#/components/schemas/WriteCard' }] }
    WriteCard:
      type: object
      required: [kind, payload]
      properties:
        kind: { const: write }
        payload:
          type: object
          required: [write_id, title, consequence]
          properties:
            write_id: { type: string }
            title: { type: string }
            consequence: { type: string }
            outcome:
              $ref: '#/components/schemas/WriteState'
              description: Absent on the card of the proposal.
            reason: { type: string }
