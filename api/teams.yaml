paths:
  /control/teams:
    get:
      operationId: listTeams
      summary: The teams, by id.
      x-required-role: [engineer, approver, admin, auditor]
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
                  items: { type: array, items: { $ref: '#/components/schemas/Team' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: addTeam
      summary: Add a team.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [id, terms]
              properties:
                id: { $ref: '#/components/schemas/TeamId' }
                terms: { $ref: '#/components/schemas/TeamTerms' }
      responses:
        '201':
          description: The team.
          content: { application/json: { schema: { $ref: '#/components/schemas/Team' } } }
  /control/teams/{id}:
    post:
      operationId: editTeam
      summary: Change a team. What waits for it goes to its members as they now are.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version, terms]
              properties:
                row_version: { $ref: '#/components/schemas/RowVersion' }
                terms: { $ref: '#/components/schemas/TeamTerms' }
      responses:
        '200':
          description: The team.
          content: { application/json: { schema: { $ref: '#/components/schemas/Team' } } }
  /control/teams/{id}/remove:
    post:
      operationId: removeTeam
      summary: Remove a team that no rule and no other team names.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [row_version]
              properties: { row_version: { $ref: '#/components/schemas/RowVersion' } }
      responses:
        '200':
          description: The team as it was.
          content: { application/json: { schema: { $ref: '#/components/schemas/Team' } } }
  /absences:
    get:
      operationId: listAbsences
      summary: Who is away, and who stands in.
      x-required-role: [engineer, approver, admin, auditor]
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
                  items: { type: array, items: { $ref: '#/components/schemas/Absence' } }
                  next: { $ref: '#/components/schemas/Next' }
  /me/absence:
    post:
      operationId: startAbsence
      summary: Name who takes your place in your teams until a time.
      x-required-role: approver
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [stand_in_id, until]
              properties:
                stand_in_id: { type: string, maxLength: 200 }
                until: { $ref: '#/components/schemas/Time' }
      responses:
        '200':
          description: The absence.
          content: { application/json: { schema: { $ref: '#/components/schemas/Absence' } } }
  /me/absence/end:
    post:
      operationId: endAbsence
      summary: Take your place back early.
      x-required-role: approver
      requestBody:
        required: true
        content:
          application/json: { schema: { type: object, additionalProperties: false, properties: {} } }
      responses:
        '200':
          description: The absence as it was.
          content: { application/json: { schema: { $ref: '#/components/schemas/Absence' } } }
components:
  schemas:
    TeamId: { type: string, pattern: '^[a-z][a-z0-9_-]*$', maxLength: 32 }
    TeamLink:
      type: object
      required: [id, name]
      properties:
        id: { type: string }
        name: { type: string }
    Hours: { type: number, minimum: 0.1, maximum: 2160 }
    TeamTerms:
      type: object
      additionalProperties: false
      required: [name, members]
      properties:
        name: { type: string, pattern: '\S', maxLength: 80 }
        members:
          description: Ids of staff. Only those who are approvers decide.
          type: array
          maxItems: 500
          uniqueItems: true
          items: { type: string, maxLength: 200 }
        connectors:
          description: Ids of the connectors that it owns.
          type: array
          maxItems: 200
          uniqueItems: true
          items: { type: string, maxLength: 64 }
        modules:
          { type: array, maxItems: 50, uniqueItems: true, items: { $ref: '#/components/schemas/Module' } }
        chase_after_hours: { $ref: '#/components/schemas/Hours' }
        fallback:
          description: The team that may also decide what has waited this long.
          type: object
          additionalProperties: false
          required: [team, after_hours]
          properties:
            team: { $ref: '#/components/schemas/TeamId' }
            after_hours: { $ref: '#/components/schemas/Hours' }
    Team:
      type: object
      required: [id, row_version, terms]
      properties:
        id: { type: string }
        row_version: { $ref: '#/components/schemas/RowVersion' }
        terms: { $ref: '#/components/schemas/TeamTerms' }
    Absence:
      type: object
      required: [person, stand_in, until]
      properties:
        person: { $ref: '#/components/schemas/Actor' }
        stand_in: { $ref: '#/components/schemas/Actor' }
        until: { $ref: '#/components/schemas/Time' }
    TurnReach:
      description: Who may decide. `fallback` adds the team's fallback. `anyone` is every approver, since neither has anybody left.
      enum: [team, fallback, anyone]
    TeamTurn:
      description: The team for which something waits now.
      type: object
      required: [team, reach, chased, deciders]
      properties:
        team: { $ref: '#/components/schemas/TeamLink' }
        reach: { $ref: '#/components/schemas/TurnReach' }
        chased: { type: boolean }
        deciders:
          type: array
          items:
            type: object
            required: [person]
            properties:
              person: { $ref: '#/components/schemas/Actor' }
              stands_in_for: { $ref: '#/components/schemas/Actor' }
    GateSummary:
      properties:
        teams:
          description: The teams that approve it, in turn. Absent if it goes to all who hold its role.
          type: array
          items: { $ref: '#/components/schemas/TeamLink' }
        turn: { $ref: '#/components/schemas/TeamTurn' }
    GateDecision:
      properties:
        team: { $ref: '#/components/schemas/TeamLink', description: Whose turn it was. }
        stands_in_for: { $ref: '#/components/schemas/Actor' }
    DecisionCard:
      properties:
        payload:
          properties:
            stands_in_for: { $ref: '#/components/schemas/Actor' }
    InboxItem:
      properties:
        turn: { $ref: '#/components/schemas/TeamTurn' }
    BatchSummary:
      properties:
        turn: { $ref: '#/components/schemas/TeamTurn' }
    Case:
      properties:
        team: { $ref: '#/components/schemas/TeamLink' }
    CaseCard:
      properties:
        payload:
          properties:
            team: { oneOf: [{ $ref: '#/components/schemas/TeamLink' }, { type: 'null' }] }
    Directory:
      properties:
        teams: { type: array, items: { $ref: '#/components/schemas/TeamLink' } }
