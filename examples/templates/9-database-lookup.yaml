# Database lookup
# Answers from a table of your PostgreSQL or MySQL database. Needs a credential.
format: 1
name: Customer orders
description: Lists a customer's latest orders by customer id.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [customer_id]
        properties:
          customer_id: { type: string, description: The customer's id, examples: [C-42] }
  - id: orders
    type: sql
    config:
      name: Find the orders
      description: Choose your database, and name your own table and columns.
      credential: Company database
      query: |-
        SELECT id, placed_on, total FROM orders
        WHERE customer_id = {{ input.customer_id }}
        ORDER BY placed_on DESC LIMIT 20
  - id: end
    type: end
    config: { output: { orders: "{{ orders.rows }}" } }
edges:
  - { source: start, target: orders }
  - { source: orders, target: end }
