format: 1
name: Trip briefing
slug: trip-briefing
description: A director and two managers, each with a team, prepare a briefing for a business trip.
access: { via: [chat, api] }
agents:
  lead:
    instructions: You lead a small team at a help desk. Give nobody the same task twice.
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
            description: Where the trip goes
            examples:
              - What is the per-diem for Tokyo?
  - id: director
    type: supervisor
    config:
      name: Director
      instructions: Have the facts gathered first, and then the briefing written.
      managed_nodes: [research-lead, writing-lead]
      result_from: writing-lead
  - id: research-lead
    type: supervisor
    config:
      name: Research lead
      description: Gathers the allowances and the booking rules for a trip
      agent_id: lead
      managed_nodes: [allowances, rules]
  - id: allowances
    type: agent
    config:
      name: Allowances
      description: Looks up the per-diem and the hotel limit for a city
      tool_workflow_ids: [expense-policy]
  - id: rules
    type: set
    config:
      name: Booking rules
      description: Gives the booking rules, which are the same for every trip
      values: { response: "Book two weeks ahead, and keep every receipt." }
  - id: writing-lead
    type: supervisor
    config:
      name: Writing lead
      description: Turns the gathered facts into a signed briefing
      agent_id: lead
      managed_nodes: [writer, sign-off]
      result_from: sign-off
  - id: writer
    type: agent
    save_as: draft
    read_keys: [allowances, rules]
    config:
      name: Writer
      description: Drafts the briefing
      instructions: Write a briefing of a few lines. Use only the facts in the team's memory.
  - id: sign-off
    type: set
    read_keys: [draft]
    config:
      name: Sign-off
      description: Puts the heading on a finished draft
      values: { response: "**Your trip briefing**\n\n{{ team.memory.draft }}" }
  - id: end
    type: end
    config:
      output: { response: "{{ director.response }}" }
edges:
  - { source: start, target: director }
  - { source: director, target: end }
