format: 1
name: Read employee
slug: read-employee
description: The contact details (email, office, job title) of one employee, by their id.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [employee_id]
        properties:
          employee_id:
            type: string
            description: An id from the staff directory
            pattern: ^E-\d{4}$
  - id: which
    type: condition
    config:
      name: Which record?
      cases:
        - { id: E-1001, rules: [{ left: input.employee_id, op: eq, right: E-1001 }] }
        - { id: E-1002, rules: [{ left: input.employee_id, op: eq, right: E-1002 }] }
        - { id: E-1003, rules: [{ left: input.employee_id, op: eq, right: E-1003 }] }
  - id: alex
    type: set
    config:
      values: { name: Alex Example, title: Engineer, office: Lisbon, email: alex@example.com }
  - id: robin
    type: set
    config:
      values: { name: Robin Example, title: Controller, office: Berlin, email: robin@example.com }
  - id: sam
    type: set
    config:
      values: { name: Sam Example, title: Accountant, office: Dublin, email: sam@example.com }
  - id: not-found
    type: set
    config:
      values: { summary: "No employee has the id {{ input.employee_id }}." }
  - id: end
    type: end
edges:
  - { source: start, target: which }
  - { source: which, target: alex, branch: E-1001 }
  - { source: which, target: robin, branch: E-1002 }
  - { source: which, target: sam, branch: E-1003 }
  - { source: which, target: not-found, branch: else }
  - { source: alex, target: end }
  - { source: robin, target: end }
  - { source: sam, target: end }
  - { source: not-found, target: end }
