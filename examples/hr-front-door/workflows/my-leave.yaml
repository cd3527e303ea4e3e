format: 1
name: My leave
slug: my-leave
description: How many days of annual leave the person who is asking has left, and which office they work in.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        properties:
          employee_id: { type: string }
      # The model cannot choose whose row is read.
      bindings: { employee_id: user.attributes.employee_id }
  - id: leave
    type: sql
    config:
      credential: HR database
      query: |-
        SELECT office, days_allowed - days_taken AS days_left
        FROM leave_balances WHERE employee_id = {{ input.employee_id }}
  - id: end
    type: end
    config: { output: { leave: "{{ leave.rows }}" } }
edges:
  - { source: start, target: leave }
  - { source: leave, target: end }
