# Front door
# A Super Agent that answers by calling the project's other published workflows.
format: 1
name: Front door
description: Answers questions by calling the other published workflows of this project.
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
              - What is the status of order A-1001?
  - id: super-agent
    type: orchestrator
    config:
      instructions: >-
        Answer every part of the question, briefly. Look facts up instead of guessing, and say so
        when nothing that you can call has the answer.
  - id: end
    type: end
edges:
  - { source: start, target: super-agent }
  - { source: super-agent, target: end }
