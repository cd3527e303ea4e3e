# Each night: polls an export, keeps the tickets that are new, sorts them, and mails a workbook.
# It needs a model, the variables helpdesk_url and report_to, and an smtp credential named "Outgoing mail".
format: 1
name: Nightly report
description: Mails a workbook of the support tickets that are new since the last report.
access: { via: [api] }
triggers:
  - { id: nightly, type: schedule, cron: "0 3 * * *", timezone: UTC }
nodes:
  - id: start
    type: start
    config: { input_schema: { type: object, properties: {} } }
  - id: export
    type: http
    config: { name: Poll the export, base_url: "{{ vars.helpdesk_url }}", url: /export }
    retry: { attempts: 3 }
    repeat:
      until: { left: export.body.status, op: eq, right: ready }
      every_seconds: 60
      max_attempts: 60
  - id: fresh
    type: store
    config:
      name: Keep what is new
      operation: filter_new
      key: reported_tickets
      items: export.body.tickets
      by: id
  - id: any
    type: condition
    config:
      name: Anything new?
      cases:
        - { id: some, rules: [{ left: fresh.count, op: gt, right: 0 }] }
  - id: classify
    type: agent
    config:
      name: Sort the tickets
      instructions: You sort support tickets by topic. Give one label for each ticket.
      input_fields:
        tickets: { source: fresh.items }
      output_fields:
        labels:
          type: array
          items:
            type: object
            required: [id, topic]
            properties:
              id: { type: string }
              topic: { type: string, enum: [billing, technical, other] }
  - id: join
    type: code
    config:
      name: Add the topics
      code: |
        // If the model left a ticket out, the run fails, and all of them are new again tomorrow.
        const topics = new Map(previous.labels.map((label) => [label.id, label.topic]));
        const rows = nodes.fresh.items.map((ticket) => {
          const topic = topics.get(String(ticket.id));
          if (!topic) throw new Error(`Ticket ${ticket.id} was given no topic.`);
          return { ...ticket, topic };
        });
        return { rows };
  - id: workbook
    type: make_file
    config:
      name: Make the workbook
      file_name: new-tickets.xlsx
      content: "{{ join.rows }}"
      columns: [id, topic, subject]
  - id: mail
    type: email
    config:
      name: Mail it
      credential: Outgoing mail
      to: "{{ vars.report_to }}"
      subject: "New tickets: {{ fresh.count }}"
      body: The workbook lists them, each with a topic that a model chose.
      attachments: [workbook.file]
  - id: end
    type: end
    config: { output: { reported: "{{ fresh.count }}" } }
edges:
  - { source: start, target: export }
  - { source: export, target: fresh }
  - { source: fresh, target: any }
  - { source: any, target: classify, branch: some }
  - { source: any, target: end, branch: else }
  - { source: classify, target: join }
  - { source: join, target: workbook }
  - { source: workbook, target: mail }
  - { source: mail, target: end }
