paths:
  /cases/{id}/papers:
    post:
      operationId: storePaper
      summary: Store a JSON document or Markdown. Under a key that the case already has, it is the next version.
      description: Personal identifiers are replaced by handles first, so refer to it by the `hash` in the response.
      x-required-role: [engineer, agent]
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewPaper' } } }
      responses:
        '201':
          description: The version that holds this content.
          content: { application/json: { schema: { $ref: '#/components/schemas/Paper' } } }
  /cases/{id}/files:
    post:
      operationId: uploadPaper
      summary: Store a file of up to 25 MiB as a paper. Its type is read from its bytes.
      x-required-role: [engineer, agent]
      parameters:
        - { name: name, in: query, required: true, schema: { $ref: '#/components/schemas/Title' } }
        - { name: key, in: query, schema: { $ref: '#/components/schemas/PaperKey' } }
        - { name: title, in: query, schema: { $ref: '#/components/schemas/Title' } }
        - { name: contract, in: query, schema: { type: string, maxLength: 60 } }
      requestBody:
        required: true
        content: { application/octet-stream: { schema: { type: string, format: binary } } }
      responses:
        '201':
          description: The version that holds this content.
          content: { application/json: { schema: { $ref: '#/components/schemas/Paper' } } }
  /papers:
    get:
      operationId: listPapers
      summary: The latest version of each paper, most recently stored first.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [paper.added]
      parameters:
        - $ref: '#/components/parameters/Search'
        - name: case_id
          in: query
          description: The case's own papers, and those that were handed over to it, each as it was then.
          schema: { type: string }
        - { name: contract, in: query, schema: { type: string } }
        - { name: format, in: query, schema: { $ref: '#/components/schemas/PaperFormat' } }
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of papers.
          content: { application/json: { schema: { $ref: '#/components/schemas/PaperPage' } } }
  /papers/{id}:
    get:
      operationId: getPaper
      summary: What is known about one version, without its content. By default, the latest.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [paper.added]
      parameters:
        - { name: version, in: query, schema: { $ref: '#/components/schemas/PaperVersionNumber' } }
        - { name: hash, in: query, schema: { $ref: '#/components/schemas/Hash' } }
      responses:
        '200':
          description: The version.
          content: { application/json: { schema: { $ref: '#/components/schemas/Paper' } } }
  /papers/{id}/versions:
    get:
      operationId: listPaperVersions
      summary: A paper's versions, newest first.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [paper.added]
      parameters:
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of versions.
          content: { application/json: { schema: { $ref: '#/components/schemas/PaperPage' } } }
  /papers/{id}/check:
    get:
      operationId: checkPaper
      summary: Hold the stored bytes of one version to its contract again.
      x-required-role: [engineer, approver, admin, auditor, agent]
      parameters:
        - { name: version, in: query, schema: { $ref: '#/components/schemas/PaperVersionNumber' } }
      responses:
        '200':
          description: What is wrong with it. Nothing, if it meets its contract or has none.
          content:
            application/json:
              schema:
                type: object
                required: [violations]
                properties:
                  violations: { type: array, items: { $ref: '#/components/schemas/Violation' } }
  /papers/{id}/token:
    post:
      operationId: issuePaperToken
      summary: A token with which the caller, and nobody else, can open one version for a minute.
      x-required-role: [engineer, approver, admin, auditor, agent]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                version: { $ref: '#/components/schemas/PaperVersionNumber' }
                hash: { $ref: '#/components/schemas/Hash' }
      responses:
        '201':
          description: The token, and the version that it opens.
          content:
            application/json:
              schema:
                type: object
                required: [token, expires_at, paper]
                properties:
                  token: { type: string }
                  expires_at: { $ref: '#/components/schemas/Time' }
                  paper: { $ref: '#/components/schemas/Paper' }
  /papers/{id}/content:
    get:
      operationId: openPaper
      summary: The bytes of the version that the token opens. Every call is recorded.
      x-required-role: [engineer, approver, admin, auditor, agent]
      parameters:
        - { name: token, in: query, required: true, schema: { type: string, maxLength: 200 } }
      responses:
        '200':
          description: Always a download, so that no browser runs it.
          content: { application/octet-stream: { schema: { type: string, format: binary } } }
  /papers/{id}/openings:
    get:
      operationId: listPaperOpenings
      summary: Who opened a paper, newest first.
      x-required-role: [engineer, approver, admin, auditor]
      parameters:
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of openings.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [seq_no, version, by, at]
                      properties:
                        seq_no: { type: integer }
                        version: { type: integer }
                        by: { $ref: '#/components/schemas/Actor' }
                        at: { $ref: '#/components/schemas/Time' }
                  next: { $ref: '#/components/schemas/Next' }
  /handles/{id}/reveal:
    post:
      operationId: revealHandle
      summary: The personal identifier behind a handle. The case's stream shows who asked, and why.
      x-required-role: [engineer, admin]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [reason]
              properties:
                reason: { $ref: '#/components/schemas/Prose' }
                case_id:
                  description: The sub-case on which it is needed and recorded. By default, the case that holds it.
                  type: string
                  maxLength: 200
      responses:
        '200':
          description: The identifier.
          content:
            application/json:
              schema:
                type: object
                required: [value]
                properties:
                  value:
                    type: [string, 'null']
                    description: Null on a repeat of the command, since every sight of it needs its own record.
components:
  schemas:
    SearchKind: { enum: [paper] }
    PaperFormat: { enum: [json, markdown, text, image, file] }
    PaperKey:
      description: A paper's name within its case. By default its contract, or else its title in lower case.
      type: string
      pattern: '^\S+$'
      maxLength: 200
    PaperVersionNumber: { type: integer, minimum: 1, maximum: 2147483647 }
    NewPaper:
      description: Give either `document` or `markdown`.
      type: object
      additionalProperties: false
      properties:
        key: { $ref: '#/components/schemas/PaperKey' }
        title: { $ref: '#/components/schemas/Title' }
        contract:
          {
            type: string,
            maxLength: 60,
            description: 'Such as solution-packet. It binds later versions too.',
          }
        document: { type: object, additionalProperties: true }
        markdown: { type: string, pattern: '\S' }
    Paper:
      description: One version of a paper.
      type: object
      required:
        [
          id,
          case,
          key,
          contract,
          version,
          latest_version,
          title,
          format,
          media_type,
          file_name,
          bytes,
          hash,
          handles,
          author,
          stored_at,
        ]
      properties:
        id: { type: string }
        case: { $ref: '#/components/schemas/CaseLink' }
        key: { type: string }
        contract: { type: [string, 'null'] }
        version: { type: integer }
        latest_version: { type: integer }
        title: { type: string }
        format: { $ref: '#/components/schemas/PaperFormat' }
        media_type: { type: string }
        file_name: { type: string }
        bytes: { type: integer }
        hash: { $ref: '#/components/schemas/Hash', description: The SHA-256 of its bytes. }
        handles: { type: integer, description: How many different handles it holds. }
        unsearched:
          description: It could not be searched for personal identifiers, so it is stored whole and kept from agents.
          type: boolean
        unchanged:
          description: In the answer to storing, when this version already held that content and nothing was added.
          const: true
        author: { $ref: '#/components/schemas/Actor' }
        stored_at: { $ref: '#/components/schemas/Time' }
    PaperPage:
      type: object
      required: [items, next]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/Paper' } }
        next: { $ref: '#/components/schemas/Next' }
    CardContent:
      anyOf:
        - $ref: '#/components/schemas/PaperCard'
        - $ref: '#/components/schemas/RevealCard'
    PaperCard:
      type: object
      required: [kind, payload]
      properties:
        kind: { const: paper }
        payload:
          type: object
          required: [paper_id, version, title, contract, format, bytes, hash]
          properties:
            paper_id: { type: string }
            version: { type: integer }
            title: { type: string }
            contract: { type: [string, 'null'] }
            format: { $ref: '#/components/schemas/PaperFormat' }
            bytes: { type: integer }
            hash: { $ref: '#/components/schemas/Hash' }
    RevealCard:
      type: object
      required: [kind, payload]
      properties:
        kind: { const: reveal }
        payload:
          type: object
          required: [handle, reason]
          properties:
            handle: { type: string }
            handles:
              {
                description: 'For masked values, all that were revealed together.',
                type: array,
                items: { type: string },
              }
            reason: { type: string }
