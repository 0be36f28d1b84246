paths:
  /tasks:
    get:
      operationId: listDueTasks
      summary: Your open cases that a runner should take up now, oldest first.
      description: Those with no task yet, those whose runner has gone, and those on which someone else has acted since.
      x-required-role: agent
      parameters:
        - $ref: '#/components/parameters/Wait'
      responses:
        '200':
          description: Up to 100 of them.
          content:
            application/json:
              schema:
                {
                  type: object,
                  required: [case_ids],
                  properties: { case_ids: { type: array, items: { type: string } } },
                }
  /cases/{id}/task:
    get:
      operationId: getTask
      summary: All that a runner needs to go on with a case.
      x-required-role: agent
      responses:
        '200':
          description: The task.
          content: { application/json: { schema: { $ref: '#/components/schemas/Task' } } }
  /cases/{id}/task/lease:
    post:
      operationId: leaseTask
      summary: Take a case for 30 seconds, or keep it for as long again. It is refused while another runner has it.
      x-required-role: agent
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [runner]
              properties:
                runner: { $ref: '#/components/schemas/RunnerId' }
                renew: { type: boolean, description: Refuse unless this runner still has it. }
      responses:
        '200':
          description: The lease.
          content:
            application/json:
              schema:
                {
                  type: object,
                  required: [until],
                  properties: { until: { $ref: '#/components/schemas/Time' } },
                }
  /cases/{id}/task/checkpoint:
    post:
      operationId: saveCheckpoint
      summary: Store where a task stands, with the turn that led there. Any status but running gives up the lease.
      x-required-role: agent
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [runner, revision, memory]
              properties:
                runner: { $ref: '#/components/schemas/RunnerId' }
                revision: { type: integer, description: That of the checkpoint before. }
                state:
                  {
                    $ref: contracts/runtime-state.schema.json,
                    description: Left out while it waits for a profile.,
                  }
                memory:
                  {
                    type: object,
                    additionalProperties: true,
                    description: The runner's own. Only this agent can read it.,
                  }
                turn: { $ref: '#/components/schemas/Turn' }
                release: { type: boolean, description: Give up the lease though it is running. }
      responses:
        '200':
          description: What has happened meanwhile.
          content: { application/json: { schema: { $ref: '#/components/schemas/TaskNews' } } }
  /cases/{id}/skill-runs:
    post:
      operationId: runSkill
      summary: Run a skill of the profile that works this case. Its writes are rehearsed, unless dry_run is false.
      x-required-role: agent
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [skill, inputs]
              properties:
                skill: { type: string, maxLength: 64 }
                inputs: { type: object, additionalProperties: true }
                dry_run: { type: boolean }
      responses:
        '200':
          description: Its results and assertions, and the write that it proposed.
          content:
            application/json:
              schema: { type: object, additionalProperties: true, properties: { write_id: { type: string } } }
  /cases/{id}/route:
    post:
      operationId: proposeRoute
      summary: Ask an approver which way a Support case should go. Approving a route approves no change.
      description: Until it is approved, you can neither leave the stage nor propose a write. Nor can you write on a route that changes nothing here.
      x-required-role: agent
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [packet]
              properties:
                packet: { $ref: contracts/route-packet.schema.json }
      responses:
        '201':
          description: Its gate.
          content: { application/json: { schema: { $ref: '#/components/schemas/Gate' } } }
  /studio/artefacts/{id}/outcomes:
    get:
      operationId: listProfileOutcomes
      summary: For each version of a profile, how its latest 500 cases went.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [gate.decided, case.updated, case.closed]
      responses:
        '200':
          description: The newest version first.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/ProfileOutcome' } }
components:
  schemas:
    GateKind: { enum: [route] }
    RunnerId: { type: string, minLength: 1, maxLength: 100 }
    CardContent:
      anyOf:
        - $ref: '#/components/schemas/TurnCard'
    TurnCard:
      type: object
      required: [kind, payload]
      properties:
        kind: { const: turn }
        payload: { $ref: '#/components/schemas/Turn' }
    Turn:
      description: One answer of a model, as its runner reports it.
      type: object
      additionalProperties: false
      required: [number, stage, model, profile, version, calls, input_tokens, output_tokens, ms]
      properties:
        number: { type: integer, minimum: 1, maximum: 1000000 }
        stage: { type: string, maxLength: 64 }
        model: { type: string, maxLength: 200 }
        profile: { type: string, maxLength: 64 }
        version: { type: integer, minimum: 1, maximum: 1000000 }
        text: { type: string, maxLength: 2000 }
        fault: { type: string, maxLength: 1000, description: Why the answer could not be used. }
        calls:
          type: array
          maxItems: 16
          items:
            type: object
            additionalProperties: false
            required: [tool, arguments]
            properties:
              tool: { type: string, maxLength: 200 }
              arguments: { type: string, maxLength: 2000, description: 'As JSON, cut short if it is long.' }
        input_tokens: { type: integer, minimum: 0, maximum: 100000000 }
        output_tokens: { type: integer, minimum: 0, maximum: 100000000 }
        ms: { type: integer, minimum: 0, maximum: 100000000 }
    TaskNews:
      type: object
      required: [revision, case_state, stage, messages]
      properties:
        revision: { type: integer }
        case_state: { $ref: '#/components/schemas/CaseState' }
        stage: { type: string }
        messages:
          description: What people have written on the case since the checkpoint's cursor, up to 20 at a time.
          type: array
          items:
            type: object
            required: [seq_no, from, text]
            properties:
              seq_no: { type: integer }
              from: { enum: [staff, customer] }
              text: { type: string }
    Task:
      allOf:
        - $ref: '#/components/schemas/TaskNews'
        - type: object
          required: [id, agent_id, manifest, memory, state, brief]
          properties:
            id: { type: string }
            agent_id: { type: string }
            manifest: { $ref: contracts/module-manifest.schema.json }
            state: { oneOf: [{ $ref: contracts/runtime-state.schema.json }, { type: 'null' }] }
            memory: { type: [object, 'null'], additionalProperties: true }
            brief:
              description: What the current stage takes, and what it owes beyond its manifest.
              type: object
              required: [consumes, also_produces, proves_with, domains]
              properties:
                consumes: { type: array, items: { type: string }, description: The ids of papers. }
                also_produces: { type: array, items: { type: string }, description: The names of contracts. }
                proves_with: { type: array, items: { type: string } }
                domains: { type: array, items: { type: string } }
    ProfileOutcome:
      type: object
      required: [version, cases, turns, tokens, rejected_gates, refuted_claims, returns]
      properties:
        version: { type: integer }
        cases: { type: integer }
        turns: { type: integer }
        tokens: { type: integer }
        rejected_gates: { type: integer }
        refuted_claims: { type: integer }
        returns: { type: integer }
    PublishedProfile:
      properties:
        unusable:
          {
            type: string,
            description: 'Why it must not be run, such as a model that is not in the register.',
          }
