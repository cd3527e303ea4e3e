format: 1
name: Create ticket
slug: create-ticket
description: Files a support ticket with IT or Facilities about a problem, such as broken equipment.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [summary]
        properties:
          summary: { type: string, description: What the problem is }
          priority: { type: string, enum: [low, normal, urgent], default: normal }
          requester: { type: string }
      bindings:
        requester: user.email ?? user.id ?? "guest"
  - id: which-team
    type: condition
    config:
      name: Which team?
      cases:
        - id: facilities
          rules:
            - {
                left: input.summary,
                op: matches,
                right: '(?i)\b(chair|desk|door|heating|light|window)s?\b',
              }
  - id: facilities
    type: set
    config: { values: { team: Facilities } }
  - id: it
    type: set
    config: { values: { team: IT } }
  - id: end
    type: end
    config:
      description: A real project would post the ticket to its tracker with an HTTP node first.
      output:
        summary: "Filed a ticket of {{ input.priority }} priority with {{ previous.team }}: {{ input.summary }}"
        ticket_id: T-{{ run.id }}
        requester: "{{ input.requester }}"
edges:
  - { source: start, target: which-team }
  - { source: which-team, target: facilities, branch: facilities }
  - { source: which-team, target: it, branch: else }
  - { source: facilities, target: end }
  - { source: it, target: end }
tests:
  - name: Sends furniture to Facilities
    input: { summary: My chair is broken. }
    expect:
      output:
        - { left: summary, op: contains, right: with Facilities }
