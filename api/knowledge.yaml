paths:
  /inbox: { get: { x-refreshed-by: [knowledge.changed] } }
  /knowledge/tree:
    get:
      operationId: getKnowledgeTree
      summary: Every domain that holds an accepted entry, in order.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [knowledge.changed]
      responses:
        '200':
          description: The domains.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/KnowledgeBranch' } }
                  next: { $ref: '#/components/schemas/Next' }
  /knowledge/entries:
    get:
      operationId: listKnowledgeEntries
      summary: Accepted entries by domain and title or, in a search, the last changed first.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [knowledge.changed]
      parameters:
        - $ref: '#/components/parameters/Search'
        - {
            name: domain,
            in: query,
            description: This domain and those under it.,
            schema: { $ref: '#/components/schemas/KnowledgeDomain' },
          }
        - { name: direct, in: query, description: Leave out the domains under it., schema: { type: boolean } }
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of entries.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/KnowledgeSummary' } }
                  next: { $ref: '#/components/schemas/Next' }
  /knowledge/entries/{id}:
    get:
      operationId: getKnowledgeEntry
      summary: An entry as last accepted. To an agent, a retired one does not exist.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [knowledge.changed]
      responses:
        '200':
          description: The entry.
          content: { application/json: { schema: { $ref: '#/components/schemas/KnowledgeEntry' } } }
  /knowledge/proposals:
    get:
      operationId: listKnowledgeProposals
      summary: Proposals, newest first. An entry's accepted proposals are its history.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [knowledge.changed]
      parameters:
        - { name: state, in: query, schema: { $ref: '#/components/schemas/KnowledgeProposalState' } }
        - { name: entry_id, in: query, schema: { type: string } }
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of proposals.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/KnowledgeProposalSummary' } }
                  next: { $ref: '#/components/schemas/Next' }
    post:
      operationId: proposeKnowledge
      summary: Propose a new entry, a change to one, or its retirement.
      x-required-role: [engineer, agent]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewKnowledgeProposal' } } }
      responses:
        '201':
          description: The proposal.
          content: { application/json: { schema: { $ref: '#/components/schemas/KnowledgeProposal' } } }
  /knowledge/proposals/{id}:
    get:
      operationId: getKnowledgeProposal
      summary: One proposal. An agent reads only its own.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [knowledge.changed]
      responses:
        '200':
          description: The proposal.
          content: { application/json: { schema: { $ref: '#/components/schemas/KnowledgeProposal' } } }
  /knowledge/proposals/{id}/decide:
    post:
      operationId: decideKnowledgeProposal
      summary: Accept, reject or send back a proposal in which you have had no hand. One whose base has moved cannot be accepted.
      x-required-role: approver
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [decision, row_version, artefact_hash]
              properties:
                decision: { enum: [approve, reject, request_changes] }
                reason: { $ref: '#/components/schemas/Prose' }
                row_version: { $ref: '#/components/schemas/RowVersion' }
                artefact_hash: { $ref: '#/components/schemas/Hash' }
      responses:
        '200':
          description: The proposal as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/KnowledgeProposal' } } }
  /knowledge/proposals/{id}/withdraw:
    post:
      operationId: withdrawKnowledgeProposal
      summary: Take back your own proposal.
      x-required-role: [engineer, agent]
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
          description: The proposal as it now is.
          content: { application/json: { schema: { $ref: '#/components/schemas/KnowledgeProposal' } } }
components:
  schemas:
    InboxKind: { enum: [knowledge] }
    SearchKind: { enum: [knowledge] }
    KnowledgeDomain:
      description: Up to five names between slashes, such as `support/experience`. Case and spaces do not matter.
      type: string
      maxLength: 120
    KnowledgeBranch:
      type: object
      required: [domain, entries]
      properties:
        domain: { type: string }
        entries: { type: integer, description: 'Those directly in it, and not those under it.' }
    KnowledgeContent:
      type: object
      additionalProperties: false
      required: [domain, title, body]
      properties:
        domain: { $ref: '#/components/schemas/KnowledgeDomain' }
        title: { $ref: '#/components/schemas/Title' }
        body: { type: string, pattern: '\S', maxLength: 50000, description: Markdown. }
        source_cases: { type: array, maxItems: 100, items: { type: string, maxLength: 200 } }
    KnowledgeSummary:
      type: object
      required: [id, domain, title, row_version, updated_at, excerpt]
      properties:
        id: { type: string }
        domain: { type: string }
        title: { type: string }
        row_version: { type: integer }
        updated_at: { $ref: '#/components/schemas/Time' }
        excerpt:
          { type: string, description: 'The start of the text or, in a search, the part that matches.' }
    KnowledgeEntry:
      type: object
      required: [id, row_version, content, retired, sources, updated_at, author, accepted_by]
      properties:
        id: { type: string }
        row_version: { type: integer, description: 'Its version, counted from 1.' }
        content: { $ref: '#/components/schemas/KnowledgeContent' }
        retired: { type: boolean }
        sources: { type: array, items: { $ref: '#/components/schemas/CaseLink' } }
        updated_at: { $ref: '#/components/schemas/Time' }
        author: { $ref: '#/components/schemas/Actor' }
        accepted_by: { $ref: '#/components/schemas/Actor' }
    NewKnowledgeProposal:
      type: object
      additionalProperties: false
      required: [content, reason]
      properties:
        entry:
          description: The entry to change, as you read it. Without it, the entry is new.
          type: object
          additionalProperties: false
          required: [id, row_version]
          properties:
            id: { type: string, maxLength: 200 }
            row_version: { $ref: '#/components/schemas/RowVersion' }
        content:
          description: Null retires the entry.
          anyOf: [{ $ref: '#/components/schemas/KnowledgeContent' }, { type: 'null' }]
        reason: { $ref: '#/components/schemas/Prose' }
        supersedes:
          {
            type: string,
            maxLength: 200,
            description: "A proposal that this one replaces, which was not accepted: your own or, for an engineer, anyone's that has ended or is in conflict.",
          }
    KnowledgePacket:
      description: All that an approver reads. `artefact_hash` is its hash.
      type: object
      required: [entry_id, base_version, before, after, reason]
      properties:
        entry_id: { type: [string, 'null'] }
        base_version: { type: integer, description: 0 for a new entry. }
        before: { oneOf: [{ $ref: '#/components/schemas/KnowledgeContent' }, { type: 'null' }] }
        after: { oneOf: [{ $ref: '#/components/schemas/KnowledgeContent' }, { type: 'null' }] }
        reason: { type: string }
    KnowledgeProposalState: { enum: [open, accepted, rejected, changes_requested, withdrawn, superseded] }
    KnowledgeProposalSummary:
      type: object
      required:
        [
          id,
          row_version,
          state,
          kind,
          entry_id,
          base_version,
          domain,
          title,
          reason,
          proposed_by,
          proposed_at,
          settled,
        ]
      properties:
        id: { type: string }
        row_version: { type: integer }
        state: { $ref: '#/components/schemas/KnowledgeProposalState' }
        kind: { enum: [add, change, retire, restore] }
        entry_id: { type: [string, 'null'], description: 'For a new entry, null until it is accepted.' }
        base_version: { type: integer }
        domain: { type: string }
        title: { type: string }
        reason: { type: string }
        proposed_by: { $ref: '#/components/schemas/Actor' }
        proposed_at: { $ref: '#/components/schemas/Time' }
        settled:
          type: [object, 'null']
          required: [by, at, reason, superseded_by]
          properties:
            by: { $ref: '#/components/schemas/Actor' }
            at: { $ref: '#/components/schemas/Time' }
            reason: { type: [string, 'null'] }
            superseded_by: { type: [string, 'null'] }
    KnowledgeProposal:
      allOf:
        - $ref: '#/components/schemas/KnowledgeProposalSummary'
        - type: object
          required: [packet, authors, artefact_hash, conflict]
          properties:
            authors:
              description: The ids of all who have had a hand in it, and so may not decide it.
              type: array
              items: { type: string }
            packet: { $ref: '#/components/schemas/KnowledgePacket' }
            artefact_hash: { $ref: '#/components/schemas/Hash' }
            conflict:
              description: The entry as it now is, if it has moved on from the base, or the one that has taken the title.
              oneOf: [{ $ref: '#/components/schemas/KnowledgeEntry' }, { type: 'null' }]
