paths:
  /metrics:
    get:
      operationId: getMetrics
      summary: The figures of a period, projected from the ledger, with days as they fall in a time zone.
      x-required-role: [engineer, approver, admin, auditor]
      x-refreshed-by:
        [
          case.opened,
          case.closed,
          gate.decided,
          gate.withdrawn,
          write.settled,
          claim.decided,
          request.updated,
        ]
      parameters:
        - $ref: '#/components/parameters/MetricFrom'
        - $ref: '#/components/parameters/MetricTo'
        - $ref: '#/components/parameters/MetricZone'
        - { name: module, in: query, schema: { $ref: '#/components/schemas/Module' } }
        - name: grain
          in: query
          description: By default days up to 92 days, weeks up to two years, and then months. At most 400 buckets.
          schema: { $ref: '#/components/schemas/MetricGrain' }
      responses:
        '200':
          description: The figures.
          content: { application/json: { schema: { $ref: '#/components/schemas/Metrics' } } }
  /metrics/records:
    get:
      operationId: listMetricRecords
      summary: The ledger records behind a figure, newest first.
      x-required-role: [engineer, approver, admin, auditor]
      parameters:
        - name: measure
          in: query
          required: true
          schema:
            { type: array, minItems: 1, uniqueItems: true, items: { $ref: '#/components/schemas/Measure' } }
        - $ref: '#/components/parameters/MetricFrom'
        - $ref: '#/components/parameters/MetricTo'
        - $ref: '#/components/parameters/MetricZone'
        - { name: module, in: query, schema: { $ref: '#/components/schemas/Module' } }
        - { name: agent_id, in: query, description: 'The claimant, for verdicts.', schema: { type: string } }
        - $ref: '#/components/parameters/Cursor'
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          description: A page of records.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/MetricRecord' } }
                  next: { $ref: '#/components/schemas/Next' }
  /metrics/rebuild:
    post:
      operationId: rebuildMetrics
      summary: Discard the projection, and make it again from record 1 in the background.
      x-required-role: admin
      responses:
        '202':
          description: The rebuild has begun.
          content: { application/json: { schema: { $ref: '#/components/schemas/MetricProgress' } } }
components:
  parameters:
    MetricFrom:
      name: from
      in: query
      description: The first day. By default, 29 days before the last.
      schema: { $ref: '#/components/schemas/MetricDay' }
    MetricTo:
      name: to
      in: query
      description: The last day, included. By default, today.
      schema: { $ref: '#/components/schemas/MetricDay' }
    MetricZone:
      name: zone
      in: query
      description: An IANA time zone, such as `Asia/Kathmandu`. By default, UTC.
      schema: { type: string, maxLength: 64 }
  schemas:
    MetricDay: { type: string, pattern: '^2\d{3}-\d\d-\d\d$' }
    MetricGrain: { enum: [day, week, month] }
    Measure:
      description: What a record counts as. docs/console.md explains the figures.
      enum:
        [
          case_opened,
          case_closed,
          case_cancelled,
          estimate,
          gate_approved,
          gate_changes_requested,
          gate_rejected,
          gate_expired,
          gate_withdrawn,
          write_committed,
          write_reverted,
          claim_verified,
          claim_unverified,
          claim_refuted,
          first_accepted,
          first_returned,
        ]
    MetricSpread:
      description: Durations in seconds, or null where there are none.
      type: object
      required: [median, p95, approximate]
      properties:
        median: { type: [number, 'null'] }
        p95: { type: [number, 'null'] }
        approximate: { type: boolean, description: 'True when read from a histogram, to within 5%.' }
    MetricFigures:
      type: object
      required:
        [
          from,
          to,
          counts,
          cycle_time,
          gate_wait,
          approval_rate,
          first_time_acceptance,
          predicted_minutes,
          actual_minutes,
        ]
      properties:
        from: { $ref: '#/components/schemas/MetricDay' }
        to: { $ref: '#/components/schemas/MetricDay' }
        counts: { $ref: '#/components/schemas/MetricCounts' }
        cycle_time: { $ref: '#/components/schemas/MetricSpread' }
        gate_wait: { $ref: '#/components/schemas/MetricSpread' }
        approval_rate: { type: [number, 'null'], description: From 0 to 1. }
        first_time_acceptance: { type: [number, 'null'], description: From 0 to 1. }
        predicted_minutes:
          { type: [number, 'null'], description: The mean of the cases that had an estimate. }
        actual_minutes: { type: [number, 'null'], description: The mean of the same cases. }
    MetricCounts:
      description: Records by measure. One that is missing is zero.
      type: object
      propertyNames: { $ref: '#/components/schemas/Measure' }
      additionalProperties: { type: integer }
    AgentVerdicts:
      type: object
      required: [agent, counts]
      properties:
        agent: { $ref: '#/components/schemas/Actor' }
        counts: { $ref: '#/components/schemas/MetricCounts' }
    MetricProgress:
      description: The figures are complete when `projected` and `records` are equal. They differ during a rebuild.
      type: object
      required: [projected, records, unreadable]
      properties:
        unreadable: { type: integer, description: How many damaged records the figures leave out. }
        projected: { type: integer, description: The last ledger record that the figures take in. }
        records: { type: integer, description: The last record of the ledger. }
    Metrics:
      type: object
      required: [zone, grain, total, previous, buckets, agents, progress]
      properties:
        zone: { type: string }
        grain: { $ref: '#/components/schemas/MetricGrain' }
        total: { $ref: '#/components/schemas/MetricFigures' }
        previous: { $ref: '#/components/schemas/MetricFigures', description: 'As many days, just before.' }
        buckets: { type: array, items: { $ref: '#/components/schemas/MetricFigures' } }
        agents: { type: array, items: { $ref: '#/components/schemas/AgentVerdicts' } }
        progress: { $ref: '#/components/schemas/MetricProgress' }
    MetricRecord:
      type: object
      required: [measure, case, actor, seconds, predicted_minutes, record]
      properties:
        measure: { $ref: '#/components/schemas/Measure' }
        case: { $ref: '#/components/schemas/CaseLink' }
        actor: { $ref: '#/components/schemas/Actor', description: 'For a verdict, the claimant.' }
        seconds: { type: [integer, 'null'], description: 'The cycle time, the wait or the actual time.' }
        predicted_minutes: { type: [integer, 'null'] }
        record: { $ref: 'contracts/ledger-record.schema.json' }
