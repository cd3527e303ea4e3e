format: 1
name: Front door
slug: front-door
description: Answers help desk questions by calling the other published workflows of this project.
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
            description: Your question
            examples:
              - I'm going to Berlin next month. How much leave do I have left, and what is the per-diem?
              - Find the employees in Finance.
              - Create a ticket, my laptop will not start.
  - id: super-agent
    type: orchestrator
    config:
      name: Help desk agent
      instructions: >-
        You are the help desk of a small company. Answer every part of the question, briefly and
        in a friendly tone. Give figures with their units.
  - id: end
    type: end
edges:
  - { source: start, target: super-agent }
  - { source: super-agent, target: end }
tests:
  - name: Answers both parts of a question about a trip
    input:
      message: I'm going to Berlin next month. How much leave do I have left, and what is the per-diem?
    expect:
      calls: [leave-balance, expense-policy]
      not_calls: [create-ticket]
      output:
        - { left: response, op: contains, right: "18" }
        - { left: response, op: contains, right: "62" }
  - name: Finds colleagues in the directory
    input: { message: Find the employees in Finance. }
    expect:
      calls: [search-directory]
      output:
        - { left: response, op: contains, right: Robin Example }
  - name: Gives the number of the ticket that it filed
    input: { message: "Create a ticket, my laptop will not start." }
    stubs:
      create-ticket: { summary: Filed the ticket T-1042 with IT., ticket_id: T-1042 }
    expect:
      calls: [create-ticket]
      output:
        - { left: response, op: contains, right: T-1042 }
