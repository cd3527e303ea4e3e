format: 1
name: Research report
slug: research-report
description: A Supervisor has a question researched, written up and reviewed.
access: { via: [chat, api] }
agents:
  editor:
    instructions: >-
      Have the facts gathered before anything is written. Have each draft reviewed, and send it
      back to the writer with the reviewer's remarks until the reviewer accepts it.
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
            description: What the report is to answer
            examples:
              - How much leave do I have left, and what is the per-diem for Berlin?
  - id: manager
    type: supervisor
    config:
      name: Editor
      agent_id: editor
      managed_nodes: [researcher, writer, reviewer]
      result_from: writer
      stop_when_stuck: true
  - id: researcher
    type: orchestrator
    save_as: facts
    read_keys: [facts]
    config:
      name: Researcher
      description: Looks up facts with the project's workflows
      instructions: Find the facts that your task asks for, and list them briefly.
      memory_enabled: false
  - id: writer
    type: agent
    save_as: draft
    config:
      name: Writer
      description: Writes the report from the facts, or revises it after a review
      instructions: Write a short report. Use only the facts in the team's memory.
  - id: reviewer
    type: agent
    save_as: review
    read_keys: [facts, draft]
    config:
      name: Reviewer
      description: Checks the draft against the facts
      instructions: Say whether you accept the draft. If not, list what must change.
  - id: end
    type: end
    config:
      output: { response: "{{ manager.response }}" }
edges:
  - { source: start, target: manager }
  - { source: manager, target: end }
