format: 1
name: HR front door
slug: hr-front-door
description: Answers employees from the HR system's API and the leave database.
nodes:
  - id: start
    type: start
  - id: agent
    type: orchestrator
    config:
      instructions: You are the HR desk. Answer every part of the question briefly, from what the workflows give you.
  - id: end
    type: end
edges:
  - { source: start, target: agent }
  - { source: agent, target: end }
