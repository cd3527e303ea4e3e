format: 1
name: Search directory
slug: search-directory
description: Finds employees in the staff directory by name or department, and lists their ids.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [query]
        properties:
          query: { type: string, description: A name or a department }
  - id: search
    type: condition
    config:
      name: Search the sample staff
      cases:
        - { id: finance, rules: [{ left: input.query, op: matches, right: "(?i)finance" }] }
        - { id: alex, rules: [{ left: input.query, op: matches, right: "(?i)alex|engineering" }] }
        - { id: robin, rules: [{ left: input.query, op: matches, right: "(?i)robin" }] }
        - { id: sam, rules: [{ left: input.query, op: matches, right: '(?i)\bsam\b' }] }
  - id: finance
    type: set
    config:
      values:
        matches: [{ id: E-1002, name: Robin Example }, { id: E-1003, name: Sam Example }]
  - id: alex
    type: set
    config: { values: { matches: [{ id: E-1001, name: Alex Example }] } }
  - id: robin
    type: set
    config: { values: { matches: [{ id: E-1002, name: Robin Example }] } }
  - id: sam
    type: set
    config: { values: { matches: [{ id: E-1003, name: Sam Example }] } }
  - id: nobody
    type: set
    config:
      values: { summary: "Nobody matches {{ input.query }}.", matches: [] }
  - id: end
    type: end
edges:
  - { source: start, target: search }
  - { source: search, target: finance, branch: finance }
  - { source: search, target: alex, branch: alex }
  - { source: search, target: robin, branch: robin }
  - { source: search, target: sam, branch: sam }
  - { source: search, target: nobody, branch: else }
  - { source: finance, target: end }
  - { source: alex, target: end }
  - { source: robin, target: end }
  - { source: sam, target: end }
  - { source: nobody, target: end }
