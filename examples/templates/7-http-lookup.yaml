# HTTP lookup
# Fetches a record from your API, and copes with one that is missing. Needs its address.
format: 1
name: Customer lookup
description: Looks up a customer's record by customer id.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [customer_id]
        properties:
          customer_id: { type: string, description: The customer's id, examples: [C-42] }
  - id: fetch
    type: http
    retry: { attempts: 3 }
    config:
      name: Fetch the record
      description: Put your API's address here, and choose a credential if it needs one.
      base_url: https://api.example.com
      url: "/customers/{{ input.customer_id }}"
      accept_status: [404]
  - id: exists
    type: condition
    config:
      name: Found?
      cases:
        - { id: missing, rules: [{ left: fetch.status, op: eq, right: 404 }] }
  - id: missing
    type: end
    config:
      { name: Not found, output: { summary: "There is no customer {{ input.customer_id }}." } }
  - id: found
    type: end
    config: { name: Found, output: { customer: "{{ fetch.body }}" } }
edges:
  - { source: start, target: fetch }
  - { source: fetch, target: exists }
  - { source: exists, target: missing, branch: missing }
  - { source: exists, target: found, branch: else }
