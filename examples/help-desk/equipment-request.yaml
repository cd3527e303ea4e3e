format: 1
name: Equipment request
slug: equipment-request
description: Asks an admin to approve a request for equipment, and tells you the answer.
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
            description: What you need, and why
            examples:
              - A second monitor, for reviewing contracts side by side.
  - id: review
    type: human_task
    config:
      name: Ask an admin
      title: Approve this equipment request?
      description: "{{ input.message }}"
      timeout_hours: 168
      form:
        type: object
        properties:
          note: { type: string, title: Note, description: Shown to whoever asked }
  - id: ordered
    type: end
    config:
      name: Approved
      output: { response: 'Approved by {{ review.by }}. {{ review.values.note ?? "" }}' }
  - id: declined
    type: end
    config:
      name: Declined
      output: { response: 'Declined by {{ review.by }}. {{ review.values.note ?? "" }}' }
  - id: lapsed
    type: end
    config:
      name: No answer
      output: { response: Nobody answered within a week. Please ask again. }
edges:
  - { source: start, target: review }
  - { source: review, target: ordered, branch: approved }
  - { source: review, target: declined, branch: rejected }
  - { source: review, target: lapsed, branch: timed_out }
tests:
  - name: Passes on the reason for a refusal
    input: { message: A second monitor. }
    stubs:
      review: { decision: rejected, values: { note: Ask again in May. }, by: Alex Example }
    expect:
      output:
        - { left: response, op: eq, right: Declined by Alex Example. Ask again in May. }
