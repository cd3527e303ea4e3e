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
