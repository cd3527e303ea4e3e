# Approval
# Small amounts pass at once. Larger ones wait for a person to decide.
format: 1
name: Refund approval
description: Decides on a refund. One of more than 100 needs a person's approval.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [amount, reason]
        properties:
          amount: { type: number, minimum: 0, description: How much to refund, examples: [250] }
          reason: { type: string, description: Why, examples: [It arrived broken.] }
          requester: { type: string }
      bindings:
        requester: user.email ?? user.id ?? "an unknown caller"
  - id: size
    type: condition
    config:
      name: Small amount?
      cases:
        - { id: small, rules: [{ left: input.amount, op: lte, right: 100 }] }
  - id: review
    type: human_task
    config:
      name: Ask a person
      title: "Refund {{ input.amount }}?"
      description: "{{ input.reason }} (asked by {{ input.requester }})"
      timeout_hours: 72
  - id: granted
    type: end
    config: { name: Granted, output: { response: "The refund of {{ input.amount }} is granted." } }
  - id: refused
    type: end
    config: { name: Refused, output: { response: The refund is refused. } }
  - id: lapsed
    type: end
    config: { name: No answer, output: { response: Nobody decided within three days. } }
edges:
  - { source: start, target: size }
  - { source: size, target: granted, branch: small }
  - { source: size, target: review, branch: else }
  - { source: review, target: granted, branch: approved }
  - { source: review, target: refused, branch: rejected }
  - { source: review, target: lapsed, branch: timed_out }
