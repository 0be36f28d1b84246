paths:
  /control/connector-kinds:
    get:
      operationId: listConnectorKinds
      summary: The kinds of connector that this server has, built in or from a plug-in.
      x-required-role: [engineer, approver, admin, auditor]
      responses:
        '200':
          description: The kinds.
          content: { application/json: { schema: { $ref: '#/components/schemas/ConnectorKindList' } } }
  /control/connectors/{id}/tools:
    get:
      operationId: listTools
      summary: The tools of a connector, as its system defines them now.
      x-required-role: [engineer, approver, admin, auditor, agent]
      x-refreshed-by: [control.changed]
      responses:
        '200':
          description: The tools.
          content: { application/json: { schema: { $ref: '#/components/schemas/ToolList' } } }
  /control/connectors/{id}/accept-tool:
    post:
      operationId: acceptTool
      summary: Accept a tool's changed definition. Until then, each call of it goes to a gate.
      x-required-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [tool, definition_hash]
              properties:
                tool: { $ref: 'contracts/write-shape.schema.json#/$defs/tool_name' }
                definition_hash: { $ref: '#/components/schemas/Hash' }
      responses:
        '200':
          description: The tool.
          content: { application/json: { schema: { $ref: '#/components/schemas/ConnectorTool' } } }
  /tool-calls:
    post:
      operationId: callTool
      summary: Call a connector's tool, or ask leave to call one of your own.
      description: A read is answered at once. The same call again joins the earlier one, until that is collected.
      x-required-role: agent
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: '#/components/schemas/NewToolCall' } } }
      responses:
        '200':
          description: The call.
          content: { application/json: { schema: { $ref: '#/components/schemas/ToolCall' } } }
  /tool-calls/{id}:
    get:
      operationId: getToolCall
      summary: Whether a call still waits.
      x-required-role: agent
      parameters:
        - $ref: '#/components/parameters/Wait'
      responses:
        '200':
          description: The call, without its result.
          content: { application/json: { schema: { $ref: '#/components/schemas/ToolCall' } } }
  /tool-calls/{id}/collect:
    post:
      operationId: collectToolCall
      summary: Take a call's result or, for a tool of your own, the leave to run it once.
      x-required-role: agent
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                call_id: { $ref: '#/components/schemas/CallId' }
      responses:
        '200':
          description: The call.
          content: { application/json: { schema: { $ref: '#/components/schemas/ToolCall' } } }
  /tool-results:
    post:
      operationId: reportToolResult
      summary: Say how a tool of your own ended. It is recorded as your word.
      x-required-role: agent
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [call_id, failed, text]
              properties:
                call_id: { $ref: '#/components/schemas/CallId' }
                failed: { type: boolean }
                text: { type: string, maxLength: 2000 }
      responses:
        '200':
          description: Whether it was recorded. The result of a read is not.
          content:
            application/json:
              schema: { type: object, required: [recorded], properties: { recorded: { type: boolean } } }
components:
  schemas:
    GateKind: { enum: [tool] }
    CallId: { description: Your framework's id for this call., type: string, minLength: 1, maxLength: 200 }
    ConnectorKindList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/ConnectorKindInfo' } }
    ConnectorKindInfo:
      type: object
      required: [kind, title, fields, operations]
      properties:
        kind: { type: string }
        title: { type: string }
        address:
          description: Absent for a kind that needs none.
          type: object
          required: [holds]
          properties:
            holds: { type: string, description: 'What it is, to follow "Set it to".' }
            label: { type: string, description: 'Absent if it must be in a variable.' }
            secret: { type: boolean, description: 'Once it has been given, it is never shown again.' }
            example: { type: string }
        fields:
          {
            description: The fields of a connector's settings that only some kinds take.,
            type: array,
            items: { type: string },
          }
        operations:
          { type: array, items: { $ref: 'contracts/connector-capability.schema.json#/$defs/operation' } }
        options: { description: The JSON Schema of its `options`., type: object, additionalProperties: true }
    ConnectorSettings:
      properties:
        options: { description: What a plug-in's kind asks for., type: object, additionalProperties: true }
        read_tools:
          description: The tools that only read, and so run with no approval.
          type: array
          uniqueItems: true
          maxItems: 500
          items: { $ref: 'contracts/write-shape.schema.json#/$defs/tool_name' }
        tool_checks:
          description: By a tool's name, the read tool that checks it.
          type: object
          maxProperties: 500
          additionalProperties: { $ref: '#/components/schemas/ToolPairing' }
    ToolPairing:
      type: object
      additionalProperties: false
      required: [tool, arguments, match, argument]
      properties:
        tool: { $ref: 'contracts/write-shape.schema.json#/$defs/tool_name' }
        arguments:
          description: For each argument of the read, the argument of the call that gives its value.
          type: object
          maxProperties: 50
          additionalProperties: { type: string, maxLength: 200 }
        match: { $ref: 'contracts/write-shape.schema.json#/$defs/tool_match' }
        argument:
          {
            description: The argument of the call that the answer is compared with.,
            type: string,
            maxLength: 200,
          }
    ToolDefinition:
      description: As MCP defines a tool.
      type: object
      required: [name, inputSchema]
      additionalProperties: true
      properties:
        name: { type: string }
        description: { type: string }
        inputSchema: { type: object, additionalProperties: true }
        annotations: { type: object, additionalProperties: true }
    ConnectorTool:
      type: object
      required: [definition, definition_hash]
      properties:
        definition: { $ref: '#/components/schemas/ToolDefinition' }
        definition_hash: { $ref: '#/components/schemas/Hash' }
        accepted:
          {
            $ref: '#/components/schemas/ToolDefinition',
            description: 'The earlier one, while a change is not accepted.',
          }
    ToolList:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/ConnectorTool' } }
    NewToolCall:
      type: object
      additionalProperties: false
      required: [tool, arguments]
      properties:
        connector:
          {
            $ref: 'contracts/write-shape.schema.json#/$defs/name',
            description: Leave it out for a tool that runs in your own process.,
          }
        tool: { $ref: 'contracts/write-shape.schema.json#/$defs/tool_name' }
        arguments: { type: object, additionalProperties: true }
        case_id: { type: string, maxLength: 200 }
        session:
          {
            description: 'Without `case_id`, the calls of one session share a case, which the first opens.',
            type: string,
            minLength: 1,
            maxLength: 200,
          }
        source:
          {
            $ref: '#/components/schemas/Title',
            description: 'What makes the call, such as Claude Code. It names that case.',
          }
        own:
          description: What you say of a tool of your own. Nobody can check it.
          type: object
          additionalProperties: false
          properties:
            reads_only: { type: boolean }
            description: { type: string, maxLength: 8000 }
            schema: { type: object, additionalProperties: true }
            place: { description: 'Where it would run, such as a folder.', type: string, maxLength: 1000 }
    ToolOutput:
      description: As MCP gives a tool's result.
      type: object
      required: [content]
      additionalProperties: true
      properties:
        content: { type: array, items: { type: object, additionalProperties: true } }
        isError: { type: boolean }
    ToolCall:
      type: object
      required: [id, case_id, state]
      properties:
        id: { description: 'Null for a read, which is not kept.', type: [string, 'null'] }
        case_id: { type: string }
        state:
          description: '`ready` waits to be collected. `cleared` is the leave to run a tool of your own, once.'
          enum: [pending, ready, done, cleared, refused]
        gate_id: { type: string }
        write_id: { type: string }
        link: { description: The page on which it waits., type: string }
        reason: { type: string }
        output: { $ref: '#/components/schemas/ToolOutput' }
    ToolGatePacket:
      description: The packet of a gate of kind `tool`. Countersign approves this call, and the agent makes it.
      type: object
      required: [title, risk, tool, arguments, about, why_gated]
      properties:
        title: { type: string }
        risk: { $ref: '#/components/schemas/Risk' }
        tool: { type: string }
        arguments: { type: object, additionalProperties: true }
        about: { $ref: 'contracts/write-shape.schema.json#/$defs/tool_about' }
        place: { type: string }
        why_gated: { type: string }
