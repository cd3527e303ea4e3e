format: 1
name: Leave balance
slug: leave-balance
description: How much leave the user has left this year, in days. Leave is also called vacation, holiday or time off.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        properties:
          employee_id: { type: string }
      bindings:
        employee_id: user.attributes.employee_id ?? "guest"
  - id: whose
    type: condition
    config:
      name: Whose leave?
      description: >-
        Sample records, with one for a guest who has no employee id yet. A real project would call
        its HR system with an HTTP node.
      cases:
        - { id: guest, rules: [{ left: input.employee_id, op: eq, right: guest }] }
        - { id: E-1001, rules: [{ left: input.employee_id, op: eq, right: E-1001 }] }
        - { id: E-1002, rules: [{ left: input.employee_id, op: eq, right: E-1002 }] }
        - { id: E-1003, rules: [{ left: input.employee_id, op: eq, right: E-1003 }] }
  - id: record-guest
    type: set
    config:
      values:
        { summary: "You have 18 of 30 days of annual leave left.", days_left: 18, days_taken: 12 }
  - id: record-1001
    type: set
    config:
      values:
        { summary: "You have 11 of 30 days of annual leave left.", days_left: 11, days_taken: 19 }
  - id: record-1002
    type: set
    config:
      values:
        { summary: "You have 4 of 28 days of annual leave left.", days_left: 4, days_taken: 24 }
  - id: record-1003
    type: set
    config:
      values:
        { summary: "You have 25 of 25 days of annual leave left.", days_left: 25, days_taken: 0 }
  - id: not-found
    type: set
    config:
      values: { summary: "There is no leave record for {{ input.employee_id }}." }
  - id: end
    type: end
edges:
  - { source: start, target: whose }
  - { source: whose, target: record-guest, branch: guest }
  - { source: whose, target: record-1001, branch: E-1001 }
  - { source: whose, target: record-1002, branch: E-1002 }
  - { source: whose, target: record-1003, branch: E-1003 }
  - { source: whose, target: not-found, branch: else }
  - { source: record-guest, target: end }
  - { source: record-1001, target: end }
  - { source: record-1002, target: end }
  - { source: record-1003, target: end }
  - { source: not-found, target: end }
tests:
  - name: Reads the record of the employee who is asking
    user_id: robin
    user_attributes: { employee_id: E-1002 }
    expect:
      output:
        - { left: days_left, op: eq, right: 4 }
