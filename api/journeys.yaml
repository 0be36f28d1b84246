paths:
  /modules:
    get:
      operationId: listModules
      summary: The manifest under which a new case of each module in use would open.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [studio.version_changed, control.changed]
      responses:
        '200':
          description: The manifests in force.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: 'contracts/module-manifest.schema.json' } }
                  next: { $ref: '#/components/schemas/Next' }
  /cases/{id}/journey:
    get:
      operationId: getJourney
      summary: A case's stages, the papers and gates that each needs, its obligations and its handovers.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by:
        [
          case.updated,
          case.closed,
          paper.added,
          gate.opened,
          gate.decided,
          gate.withdrawn,
          handover.changed,
          claim.decided,
        ]
      responses:
        '200':
          description: The journey.
          content: { application/json: { schema: { $ref: '#/components/schemas/Journey' } } }
  /cases/{id}/stage:
    post:
      operationId: enterStage
      summary: Move a case on. Refused until the papers of its stage exist and its gates have passed.
      x-required-role: [agent, engineer]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/StageMove' } } }
      responses:
        '200':
          description: The journey as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/Journey' } } }
components:
  schemas:
    StageMove:
      type: object
      additionalProperties: false
      required: [stage]
      properties:
        stage: { type: string, maxLength: 64, description: One of the current stage's `next`. }
        from: { type: string, maxLength: 64, description: 'The stage that was shown. If stale, 409.' }
        note: { $ref: '#/components/schemas/Prose' }
    StageNeed:
      description: A paper that a stage must produce, or a gate that it must pass.
      type: object
      required: [kind, key, name, status, id]
      properties:
        kind: { enum: [paper, gate] }
        key: { type: string, description: Store the paper or open the gate under this key. }
        name: { type: string }
        status:
          description: |
            `waiting` is an open gate, and `refused` one that ended unapproved. `outdated` is a gate that is older than
            a paper on which it is decided, or than the case's return to the stage.
          enum: [met, missing, waiting, refused, outdated]
        id: { type: [string, 'null'], description: 'The paper or gate, once there is one.' }
        contract: { type: string, description: The contract that the paper must meet. }
        role: { type: string, description: Who decides the gate. }
        approvals_required: { type: integer }
    JourneyStage:
      type: object
      required: [key, name, state, expected_minutes, minutes, entered_at, needs, next]
      properties:
        key: { type: string }
        name: { type: string }
        state: { enum: [done, skipped, current, ahead] }
        expected_minutes: { type: integer }
        minutes: { type: integer, description: Spent on visits that have ended. }
        entered_at: { oneOf: [{ $ref: '#/components/schemas/Time' }, { type: 'null' }] }
        needs: { type: array, items: { $ref: '#/components/schemas/StageNeed' } }
        next: { type: array, items: { type: string }, description: The first is the usual one. }
    Journey:
      type: object
      required: [case_id, manifest_version, case_type_name, case_types, stage, stages, obligations, handovers]
      properties:
        case_id: { type: string }
        manifest_version: { type: integer }
        case_type_name: { type: string }
        case_types:
          description: The types that assigning can still give the case. Empty once its type is settled.
          type: array
          items: { $ref: 'contracts/module-manifest.schema.json#/$defs/case_type' }
        stage: { type: string, description: The key of the current stage. }
        stages: { type: array, items: { $ref: '#/components/schemas/JourneyStage' } }
        obligations:
          description: The latest execution-obligations paper.
          type: [object, 'null']
          required: [paper_id, document]
          properties:
            paper_id: { type: string }
            document: { $ref: 'contracts/execution-obligations.schema.json' }
        handovers:
          description: Those that the case asked for, and the one that opened it, oldest first.
          type: array
          items: { $ref: '#/components/schemas/Handover' }
    CardContent:
      anyOf:
        - $ref: '#/components/schemas/StageCard'
    StageCard:
      type: object
      required: [kind, payload]
      properties:
        kind: { const: stage }
        payload:
          type: object
          required: [from, to]
          properties:
            from: { type: string, description: The name of the stage that was left. }
            to: { type: string }
            note: { type: string }
