format: 1
name: Triage
slug: triage
description: Decides whether a report is urgent, and pages the engineer on call if it is.
access: { via: [chat, api] }
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [message]
        properties:
          message:
            type: string
            description: What is wrong
            examples:
              - "Urgent: the printer is on fire."
              - This is not urgent, but my chair squeaks.
  - id: assess
    type: agent
    config:
      name: Assess the report
      instructions: You sort the reports that reach a help desk.
      input_fields:
        report: { source: input.message }
      output_fields:
        urgent: { type: boolean, description: Somebody must act at once }
        summary: { type: string, description: The problem in one sentence }
  - id: is-urgent
    type: condition
    config:
      name: Urgent?
      cases:
        - { id: urgent, rules: [{ left: assess.urgent, op: eq, right: true }] }
  - id: page
    type: set
    config:
      name: Page on call
      values: { response: "Paged the engineer on call. {{ assess.summary }}" }
  - id: queue
    type: set
    config:
      name: Queue it
      values: { response: "Queued for the next working day. {{ assess.summary }}" }
  - id: end
    type: end
edges:
  - { source: start, target: assess }
  - { source: assess, target: is-urgent }
  - { source: is-urgent, target: page, branch: urgent }
  - { source: is-urgent, target: queue, branch: else }
  - { source: page, target: end }
  - { source: queue, target: end }
tests:
  - name: Pages the engineer for an urgent report
    input: { message: "Urgent: the printer is on fire." }
    expect:
      output:
        - { left: response, op: starts_with, right: Paged the engineer on call. }
