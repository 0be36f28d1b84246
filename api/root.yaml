openapi: 3.1.0
info:
  title: Countersign
  version: '1'
  description: |
    The API behind the Countersign console. docs/api.md explains commands, errors, paging and events.

    Five extensions carry rules. `x-required-role` names the role, or the roles of which one is enough, and
    the server enforces it from here. `x-refreshed-by` lists the hub events after which a read is out of date.
    `x-read-only` marks a POST that changes nothing and so needs no key. `x-mock-only` marks what exists only under `serve --demo`.
    `x-urgent` marks a command that goes before all other work, and that no rate limit refuses to a caller who has its role.
servers:
  - url: /api/v1
security:
  - token: []
  - session: []
paths: {}
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
    session: { type: apiKey, in: cookie, name: countersign_session }
  parameters:
    Id: { name: id, in: path, required: true, schema: { type: string, minLength: 1, maxLength: 200 } }
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      required: true
      description: One key for one intent, bare or double-quoted. A repeat gets the first response.
      schema: { type: string, minLength: 1, maxLength: 255 }
    Cursor:
      name: cursor
      in: query
      description: The `next` of the page before.
      schema: { type: string, maxLength: 400 }
    Limit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 500, default: 50 } }
    Search:
      {
        name: q,
        in: query,
        description: Words that must all occur.,
        schema: { type: string, maxLength: 200 },
      }
    Wait:
      name: wait
      in: query
      description: Seconds to hold the request while the outcome is still pending.
      schema: { type: integer, minimum: 0, maximum: 60 }
  responses:
    Problem:
      description: A refusal or a failure.
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
    TooManyRequests:
      description: Nothing was done, because the caller is past a rate limit or the server is `busy`. Send it again later.
      headers:
        Retry-After: { description: Seconds to wait., schema: { type: integer, minimum: 0 } }
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
  schemas:
    Problem:
      description: An RFC 9457 problem.
      type: object
      required: [type, title, status, code, detail]
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        code: { type: string, description: 'Stable, for programs.' }
        detail: { type: string, description: 'The cause, for people.' }
        errors: { type: array, items: { $ref: '#/components/schemas/Violation' } }
        required_role: { $ref: '#/components/schemas/Role' }
        accepted_roles: { type: array, items: { $ref: '#/components/schemas/Role' } }
        holders:
          description: Who can do this. Empty for a customer.
          type: array
          items: { $ref: '#/components/schemas/Actor' }
    Violation:
      type: object
      required: [pointer, rule, message]
      properties:
        pointer: { type: string, description: An RFC 6901 pointer into the document. }
        rule: { type: string }
        message: { type: string }
    Role: { enum: [engineer, approver, admin, auditor, customer, agent, verifier] }
    Module:
      description: The key of a module. An installation starts with support, configuration and development.
      type: string
      pattern: '^[a-z][a-z0-9_]{0,62}$'
    Risk: { enum: [low, medium, high] }
    Hash: { type: string, pattern: '^[0-9a-f]{64}$' }
    Time: { type: string, format: date-time }
    RowVersion: { type: integer, minimum: 1, description: 'The version that was shown. If stale, 409.' }
    Next: { type: [string, 'null'], description: 'The cursor of the next page, or null on the last.' }
    Title: { type: string, pattern: '\S', maxLength: 200 }
    Prose: { type: string, pattern: '\S', maxLength: 8000 }
    Actor:
      type: object
      required: [id, name, kind]
      properties:
        id: { type: string }
        name: { type: string }
        kind: { enum: [person, agent, verifier, system] }
    Customer:
      type: object
      required: [id, name]
      properties:
        id: { type: string }
        name: { type: string }
