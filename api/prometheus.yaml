paths:
  /control/prometheus:
    get:
      operationId: getPrometheus
      summary: Figures for Prometheus to scrape, in its text format.
      x-required-role: [admin, auditor]
      responses:
        '200':
          description: The figures.
          content: { text/plain: { schema: { type: string } } }
