# Supervisor team
# A Supervisor directs three Agents, who plan, write and check a text.
format: 1
name: Writing team
description: Has a short text outlined, written and proofread.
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
            description: What to write
            examples:
              - Announce that the office is closed on Friday.
  - id: lead
    type: supervisor
    config:
      name: Team lead
      instructions: Get an outline, then a text. Have the text rewritten until the proofreader finds no fault.
      managed_nodes: [planner, author, proofreader]
      result_from: author
      stop_when_stuck: true
  - id: planner
    type: agent
    save_as: outline
    config:
      name: Planner
      description: Lists the points that the text must make
      instructions: List the points to make, the most important first.
  - id: author
    type: agent
    save_as: text
    config:
      name: Author
      description: Writes the text from the outline, or corrects it
      instructions: Write the text in plain words. Follow the outline and any corrections.
  - id: proofreader
    type: agent
    save_as: corrections
    config:
      name: Proofreader
      description: Finds faults in the text
      instructions: List each fault in the text, or say that there is none.
  - id: end
    type: end
    config:
      output: { response: "{{ lead.response }}" }
edges:
  - { source: start, target: lead }
  - { source: lead, target: end }
