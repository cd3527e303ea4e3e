# Triage
# An Agent reads a message, and a Condition sends it one of three ways.
format: 1
name: Message triage
description: Sorts a customer's message into billing, technical or other, and says who takes it.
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
            description: What the customer wrote
            examples:
              - I have a billing question about my last invoice.
  - id: sort
    type: agent
    config:
      name: Sort the message
      instructions: You sort the messages that customers send.
      input_fields:
        message: { source: input.message }
      output_fields:
        topic: { type: string, enum: [billing, technical, other], description: What it is about }
  - id: route
    type: condition
    config:
      name: Which team?
      cases:
        - { id: billing, rules: [{ left: sort.topic, op: eq, right: billing }] }
        - { id: technical, rules: [{ left: sort.topic, op: eq, right: technical }] }
  - id: accounts
    type: end
    config: { name: Accounts, output: { response: This is one for the accounts team. } }
  - id: engineers
    type: end
    config: { name: Engineers, output: { response: This is one for the engineers. } }
  - id: front-desk
    type: end
    config: { name: Front desk, output: { response: This is one for the front desk. } }
edges:
  - { source: start, target: sort }
  - { source: sort, target: route }
  - { source: route, target: accounts, branch: billing }
  - { source: route, target: engineers, branch: technical }
  - { source: route, target: front-desk, branch: else }
