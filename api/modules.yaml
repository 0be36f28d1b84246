paths:
  /control/modules:
    post:
      operationId: addModule
      summary: Add a module with one stage. Studio edits its manifest.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [module, title]
              properties:
                module: { $ref: '#/components/schemas/Module' }
                title: { $ref: '#/components/schemas/Title' }
      responses:
        '201':
          description: The module.
          content: { application/json: { schema: { $ref: '#/components/schemas/ModuleLink' } } }
  /control/modules/{id}:
    post:
      operationId: retireModule
      summary: Retire a module, so that no case opens in it, or bring it back. Its open cases go on.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [retired]
              properties: { retired: { type: boolean } }
      responses:
        '200':
          description: The module.
          content: { application/json: { schema: { $ref: '#/components/schemas/ModuleLink' } } }
components:
  schemas:
    ModuleLink:
      type: object
      required: [module, title, retired]
      properties:
        module: { $ref: '#/components/schemas/Module' }
        title: { type: string }
        retired: { type: boolean }
    Directory:
      properties:
        modules: { type: array, items: { $ref: '#/components/schemas/ModuleLink' } }
