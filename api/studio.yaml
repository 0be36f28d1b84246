paths:
  /inbox:
    get: { x-refreshed-by: [studio.version_changed] }
  /studio/artefacts:
    get:
      operationId: listArtefacts
      summary: Profiles, skills, policies, module manifests and eval sets, by kind and key.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [studio.version_changed]
      parameters:
        - { name: kind, in: query, schema: { $ref: '#/components/schemas/ArtefactKind' } }
        - { name: key, in: query, schema: { type: string, maxLength: 64 } }
        - $ref: '#/components/parameters/Search'
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of artefacts.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/ArtefactSummary' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: createArtefact
      summary: Start an artefact with its first draft. The content names its key, which never changes.
      x-required-role: engineer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [kind, content]
              properties:
                kind: { $ref: '#/components/schemas/ArtefactKind' }
                content: { $ref: '#/components/schemas/ArtefactContent' }
                copy_of:
                  description: The artefact that this is a copy of. If that has a draft, its authors are this one's too.
                  type: string
                  maxLength: 200
      responses:
        '201': &artefact
          description: The artefact as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Artefact' } } }
  /studio/artefacts/{id}:
    get:
      operationId: getArtefact
      summary: One artefact, with its draft and the version in force.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [studio.version_changed, studio.run_updated]
      responses:
        '200': *artefact
    post:
      operationId: saveDraft
      summary: Save the draft, or start the next one. A change voids its try, its evaluation and its approval.
      x-required-role: engineer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, content]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                content: { $ref: '#/components/schemas/ArtefactContent' }
      responses:
        '200': *artefact
  /studio/artefacts/{id}/discard:
    post:
      operationId: discardDraft
      summary: Give the draft up. It stays in the history.
      x-required-role: engineer
      requestBody: &shown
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
        '200': *artefact
  /studio/artefacts/{id}/try:
    post:
      operationId: tryArtefact
      summary: Run the draft, or else the version in force, on one input. Nothing is written to any system.
      x-required-role: engineer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, input]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                input:
                  $ref: '#/components/schemas/ArtefactContent'
                  description: As in an eval case. An eval set itself takes `case`, the id of one of its cases.
      responses:
        '202': &run
          description: The run.
          content: { application/json: { schema: { $ref: '#/components/schemas/StudioRun' } } }
  /studio/artefacts/{id}/evaluate:
    post:
      operationId: evaluateDraft
      summary: Run every published eval set of the artefact. A pass puts the draft in the approvers' Inbox.
      x-required-role: engineer
      requestBody: *shown
      responses:
        '202': *run
  /studio/artefacts/{id}/approve:
    post:
      operationId: approveDraft
      summary: Approve a draft that has passed, or send it back. None of its authors may.
      x-required-role: approver
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, artefact_hash]
              properties:
                decision: { enum: [approve, request_changes], description: Approve by default. }
                row_version: { $ref: '#/components/schemas/RowVersion' }
                artefact_hash:
                  $ref: '#/components/schemas/Hash'
                  description: The hash that the caller computed from the content it read.
                reason: { $ref: '#/components/schemas/Prose', description: Needed unless approving. }
      responses:
        '200': *artefact
  /studio/artefacts/{id}/publish:
    post:
      operationId: publishDraft
      summary: Put the approved draft in force.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, artefact_hash]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                artefact_hash: { $ref: '#/components/schemas/Hash' }
      responses:
        '200': *artefact
  /studio/artefacts/{id}/rollback:
    post:
      operationId: rollBackArtefact
      summary: Put a version that was once published back in force.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, version, reason]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                version: { type: integer, minimum: 1, maximum: 1000000 }
                reason: { $ref: '#/components/schemas/Prose' }
      responses:
        '200': *artefact
  /studio/artefacts/{id}/withdraw:
    post:
      operationId: withdrawArtefact
      summary: Leave no version in force. A rollback can put one back. Not for a module manifest or the default policy.
      x-required-role: admin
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
        '200': *artefact
  /studio/artefacts/{id}/versions:
    get:
      operationId: listArtefactVersions
      summary: Every version with its content and what people did to it, newest first.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [studio.version_changed]
      parameters:
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of versions.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/ArtefactVersion' } }
                  next: { $ref: '#/components/schemas/Next' }
  /studio/runs:
    get:
      operationId: listStudioRuns
      summary: The tries and evaluations that have not ended, oldest first, up to 100.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [studio.run_updated]
      responses:
        '200':
          description: The runs.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/UnfinishedRun' } }
                  next: { $ref: '#/components/schemas/Next' }
  /studio/runs/{id}:
    get:
      operationId: getStudioRun
      summary: A try or an evaluation, with its steps so far. With `wait`, the request is held while it runs.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [studio.run_updated]
      parameters:
        - $ref: '#/components/parameters/Wait'
      responses:
        '200': *run
  /studio/runs/{id}/cancel:
    post:
      operationId: cancelStudioRun
      summary: Stop a run. A run that has already ended is returned as it is.
      x-required-role: [engineer, admin]
      responses:
        '200': *run
  /studio/check:
    post:
      operationId: checkArtefact
      summary: What is wrong with some content, without saving it.
      x-required-role: [engineer, approver, admin, auditor]
      x-read-only: true
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/ArtefactDocument' } } }
      responses:
        '200':
          description: The findings.
          content: { application/json: { schema: { $ref: '#/components/schemas/ArtefactFindings' } } }
  /studio/setup:
    get:
      operationId: getStudioSetup
      summary: The model that runs profiles, and the schemas from which the editor completes.
      x-required-role: [engineer, approver, admin, auditor]
      responses:
        '200':
          description: The set-up.
          content:
            application/json:
              schema:
                type: object
                required: [model, schemas]
                properties:
                  model: { oneOf: [{ $ref: '#/components/schemas/StudioModel' }, { type: 'null' }] }
                  schemas:
                    description: By file name.
                    type: object
                    additionalProperties: { $ref: '#/components/schemas/ArtefactContent' }
  /profiles/{id}:
    get:
      operationId: fetchProfile
      summary: The profile in force under this key, with its skills. Studio notes which version the agent got.
      x-required-role: agent
      responses:
        '200':
          description: The profile.
          content: { application/json: { schema: { $ref: '#/components/schemas/PublishedProfile' } } }
components:
  schemas:
    InboxKind: { enum: [version] }
    SearchKind: { enum: [artefact] }
    ArtefactKind: { enum: [agent_profile, skill_manifest, policy, module_manifest, eval_set] }
    ArtefactContent: { type: object, additionalProperties: true }
    ArtefactDocument:
      type: object
      additionalProperties: false
      required: [kind, content]
      properties:
        kind: { $ref: '#/components/schemas/ArtefactKind' }
        content: { $ref: '#/components/schemas/ArtefactContent' }
    ArtefactFindings:
      type: object
      required: [problems, unresolved]
      properties:
        problems:
          description: Breaches of the contract. Such a draft can be saved, but not run.
          type: array
          items: { $ref: '#/components/schemas/Violation' }
        unresolved:
          description: Versions and connector operations that it names and that do not exist. They block publishing.
          type: array
          items: { $ref: '#/components/schemas/Violation' }
    VersionStage:
      description: '`published` stays so after another version has taken its place.'
      enum:
        [
          drafted,
          tried,
          evaluating,
          failed,
          inconclusive,
          waiting,
          changes_requested,
          approved,
          published,
          discarded,
        ]
    ArtefactSummary:
      type: object
      required: [id, kind, key, title, row_version, published_version, draft_version, draft_stage, updated_at]
      properties:
        id: { type: string }
        kind: { $ref: '#/components/schemas/ArtefactKind' }
        key: { type: string }
        title: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        published_version: { type: [integer, 'null'] }
        draft_version: { type: [integer, 'null'] }
        draft_stage: { oneOf: [{ $ref: '#/components/schemas/VersionStage' }, { type: 'null' }] }
        updated_at: { $ref: '#/components/schemas/Time' }
    Artefact:
      allOf:
        - $ref: '#/components/schemas/ArtefactSummary'
        - $ref: '#/components/schemas/ArtefactFindings'
        - type: object
          required: [draft, published, eval_sets, subject, fetches]
          properties:
            draft: { oneOf: [{ $ref: '#/components/schemas/ArtefactVersion' }, { type: 'null' }] }
            published: { oneOf: [{ $ref: '#/components/schemas/ArtefactVersion' }, { type: 'null' }] }
            eval_sets:
              description: The eval sets that name this artefact or, for a policy, any policy in force. Published or not.
              type: array
              items: { $ref: '#/components/schemas/ArtefactSummary' }
            subject:
              description: What an eval set evaluates.
              oneOf: [{ $ref: '#/components/schemas/ArtefactSummary' }, { type: 'null' }]
            fetches:
              description: The version of a profile that each agent last fetched.
              type: array
              items:
                type: object
                required: [agent, version, at]
                properties:
                  agent: { $ref: '#/components/schemas/Actor' }
                  version: { type: integer }
                  at: { $ref: '#/components/schemas/Time' }
    ArtefactVersion:
      type: object
      required: [version, stage, content, artefact_hash, try_id, evaluation_id, authors, history]
      properties:
        version: { type: integer }
        stage: { $ref: '#/components/schemas/VersionStage' }
        content: { $ref: '#/components/schemas/ArtefactContent' }
        artefact_hash: { $ref: '#/components/schemas/Hash' }
        try_id: { type: [string, 'null'], description: The latest try of this content. }
        evaluation_id: { type: [string, 'null'], description: The evaluation that counts. }
        authors:
          description: The ids of those who may not approve it. Whoever's earlier text it carries is added once it has passed.
          type: array
          items: { type: string }
        history:
          { type: array, items: { $ref: '#/components/schemas/VersionEvent' }, description: Oldest first. }
    VersionEvent:
      type: object
      required: [action, by, at, reason, run_id]
      properties:
        action:
          description: '`adopted`: it was in force before Studio knew of it.'
          enum:
            [
              edited,
              passed,
              failed,
              inconclusive,
              voided,
              approved,
              changes_requested,
              published,
              rolled_back,
              adopted,
              discarded,
              withdrawn,
            ]
        by: { $ref: '#/components/schemas/Actor' }
        at: { $ref: '#/components/schemas/Time' }
        reason: { type: [string, 'null'] }
        run_id: { type: [string, 'null'] }
    StudioModel:
      type: object
      required: [name, scripted]
      properties:
        name: { type: string }
        scripted: { type: boolean, description: "The mock's stand-in, which is not a language model." }
    StudioRun:
      type: object
      required:
        [
          id,
          artefact_id,
          version,
          artefact_hash,
          purpose,
          state,
          error,
          input,
          model,
          compared_with,
          eval_sets,
          cases,
          steps,
          started_by,
          started_at,
          ended_at,
        ]
      properties:
        id: { type: string }
        artefact_id: { type: string }
        version: { type: integer }
        artefact_hash: { $ref: '#/components/schemas/Hash' }
        purpose: { enum: [try, evaluation] }
        state:
          description: A try that ran to its end is `passed`. `inconclusive` is Unknown.
          enum: [running, passed, failed, inconclusive, cancelled]
        error: { type: [string, 'null'], description: Why it could not run to its end. }
        input: { oneOf: [{ $ref: '#/components/schemas/ArtefactContent' }, { type: 'null' }] }
        model: { oneOf: [{ $ref: '#/components/schemas/StudioModel' }, { type: 'null' }] }
        compared_with: { type: [integer, 'null'], description: The version that was in force when it began. }
        eval_sets:
          type: array
          items:
            type: object
            required: [key, version, artefact_hash]
            properties:
              key: { type: string }
              version: { type: integer }
              artefact_hash: { $ref: '#/components/schemas/Hash' }
        cases: { type: integer, description: How many cases it runs in all. }
        steps: { type: array, items: { $ref: '#/components/schemas/RunStep' } }
        started_by: { $ref: '#/components/schemas/Actor' }
        started_at: { $ref: '#/components/schemas/Time' }
        ended_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
    UnfinishedRun:
      type: object
      required: [id, artefact_id, title, version, purpose, queued, started_by, started_at]
      properties:
        id: { type: string }
        artefact_id: { type: string }
        title: { type: string, description: That of the artefact. }
        version: { type: integer }
        purpose: { enum: [try, evaluation] }
        queued: { type: boolean, description: It waits for earlier runs to end. }
        started_by: { $ref: '#/components/schemas/Actor' }
        started_at: { $ref: '#/components/schemas/Time' }
    RunStep:
      anyOf:
        - $ref: '#/components/schemas/RulingStep'
        - $ref: '#/components/schemas/ReplayStep'
        - $ref: '#/components/schemas/OperationStep'
        - $ref: '#/components/schemas/AssertionStep'
        - $ref: '#/components/schemas/TurnStep'
        - $ref: '#/components/schemas/ReplyStep'
        - $ref: '#/components/schemas/OutputStep'
        - $ref: '#/components/schemas/CaseStep'
    Ruling:
      description: What the policies decide about one operation.
      type: object
      required: [effect, rule, reason, approvals]
      properties:
        effect: { $ref: 'contracts/policy.schema.json#/$defs/effect' }
        rule: { type: [string, 'null'], description: 'As `policy/rule`. Null when none matched.' }
        reason: { type: string }
        approvals: { type: integer, description: How many people must approve. }
    RulingStep:
      type: object
      required: [type, before, after]
      properties:
        type: { const: ruling }
        before: { $ref: '#/components/schemas/Ruling' }
        after: { $ref: '#/components/schemas/Ruling' }
    ReplayStep:
      type: object
      required: [type, replayed, changed]
      properties:
        type: { const: replay }
        replayed: { type: integer }
        changed:
          type: array
          items:
            type: object
            required: [id, case_id, summary, before, after]
            properties:
              id: { type: string }
              case_id: { type: string }
              summary: { type: string }
              before: { $ref: '#/components/schemas/Ruling' }
              after: { $ref: '#/components/schemas/Ruling' }
    OperationStep:
      type: object
      required: [type, id, connector, operation, arguments]
      properties:
        type: { const: operation }
        id: { type: string }
        connector: { type: string }
        operation: { type: string }
        arguments: { $ref: '#/components/schemas/ArtefactContent' }
        result: { $ref: '#/components/schemas/ArtefactContent' }
        refusal: { type: string }
    AssertionStep:
      type: object
      required: [type, id, description, holds]
      properties:
        type: { const: assertion }
        id: { type: string }
        description: { type: string }
        holds: { type: boolean }
        error: { type: string }
    TurnStep:
      type: object
      required: [type, number]
      properties:
        type: { const: turn }
        number: { type: integer }
        turn: { $ref: 'contracts/model-turn.schema.json' }
        unreadable: { type: string, description: 'What the model said, when that was not a model turn.' }
    ReplyStep:
      description: What the model was told in answer to a turn.
      type: object
      required: [type, reply]
      properties:
        type: { const: reply }
        reply: { $ref: '#/components/schemas/ArtefactContent' }
    OutputStep:
      description: What an eval case would compare with its oracle.
      type: object
      required: [type, output]
      properties:
        type: { const: output }
        output: { $ref: '#/components/schemas/ArtefactContent' }
    CaseStep:
      type: object
      required: [type, eval_set, id, title, input, oracle, result, baseline]
      properties:
        type: { const: case }
        eval_set: { type: string }
        id: { type: string }
        title: { type: string }
        input: { $ref: '#/components/schemas/ArtefactContent' }
        oracle: { $ref: '#/components/schemas/ArtefactContent' }
        result: { $ref: '#/components/schemas/CaseResult' }
        baseline:
          description: The result of the version in force.
          oneOf: [{ $ref: '#/components/schemas/CaseResult' }, { type: 'null' }]
    CaseResult:
      type: object
      required: [verdict, reasons, output]
      properties:
        verdict: { enum: [pass, fail, unknown] }
        reasons: { type: array, items: { type: string } }
        output: { oneOf: [{ $ref: '#/components/schemas/ArtefactContent' }, { type: 'null' }] }
    SkillArguments:
      description: The arguments of a skill's operation, once each `$cel` has its value.
      type: object
      additionalProperties: false
      properties:
        table: { $ref: 'contracts/write-shape.schema.json#/$defs/table' }
        columns: { type: array, items: { $ref: 'contracts/write-shape.schema.json#/$defs/column' } }
        key: { type: array, minItems: 1, items: { $ref: 'contracts/write-shape.schema.json#/$defs/column' } }
        where: &byColumn
          type: object
          propertyNames: { $ref: 'contracts/write-shape.schema.json#/$defs/column' }
          additionalProperties: { $ref: 'contracts/write-shape.schema.json#/$defs/argument' }
        values: *byColumn
        path: { $ref: 'contracts/write-shape.schema.json#/$defs/path' }
        method: { enum: [POST, PUT, PATCH, DELETE] }
        body:
          {
            type: object,
            additionalProperties: { $ref: 'contracts/write-shape.schema.json#/$defs/argument' },
          }
    PublishedProfile:
      type: object
      required: [version, artefact_hash, profile, skills]
      properties:
        version: { type: integer }
        artefact_hash: { $ref: '#/components/schemas/Hash' }
        profile: { $ref: 'contracts/agent-profile.schema.json' }
        skills: { type: array, items: { $ref: 'contracts/skill-manifest.schema.json' } }
