paths:
  /counts:
    get:
      operationId: getCounts
      summary: How much work is open. Counting stops at 1000.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by: [case.opened, case.updated, case.closed, gate.opened, gate.decided, gate.withdrawn]
      responses:
        '200':
          description: The counts.
          content:
            application/json:
              schema:
                type: object
                required: [active_cases, open_gates]
                properties:
                  active_cases: { type: integer }
                  open_gates: { type: integer }
