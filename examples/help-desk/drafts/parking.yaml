# Publish this draft, and the front door answers about parking too, with no change to it.
format: 1
name: Parking
slug: parking
description: Where visitors can park at an office.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [office]
        properties:
          office: { type: string, description: The city of the office }
  - id: answer
    type: set
    config:
      values:
        summary: Visitors to the {{ input.office }} office park on level 2. Ask reception for a pass.
  - id: end
    type: end
edges:
  - { source: start, target: answer }
  - { source: answer, target: end }
