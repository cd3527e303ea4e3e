format: 1
name: Expense policy
slug: expense-policy
description: The per-diem (daily travel allowance) and the hotel limit for a business trip to a city.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [city]
        properties:
          city: { type: string, description: The city that the trip goes to }
  - id: cost-band
    type: condition
    config:
      name: Cost band
      cases:
        - id: high
          rules:
            - { left: input.city, op: matches, right: "(?i)london|new york|paris|tokyo|z[uü]rich" }
        - id: medium
          rules:
            - { left: input.city, op: matches, right: "(?i)amsterdam|berlin|dublin|munich|vienna" }
  - id: high-rate
    type: set
    config: { values: { per_diem: 85, hotel_limit: 240 } }
  - id: medium-rate
    type: set
    config: { values: { per_diem: 62, hotel_limit: 170 } }
  - id: standard-rate
    type: set
    config: { values: { per_diem: 45, hotel_limit: 120 } }
  - id: end
    type: end
    config:
      output:
        summary: The per-diem for {{ input.city }} is {{ previous.per_diem }} EUR a day, with hotels up to {{ previous.hotel_limit }} EUR a night.
        per_diem: "{{ previous.per_diem }}"
        hotel_limit: "{{ previous.hotel_limit }}"
        currency: EUR
edges:
  - { source: start, target: cost-band }
  - { source: cost-band, target: high-rate, branch: high }
  - { source: cost-band, target: medium-rate, branch: medium }
  - { source: cost-band, target: standard-rate, branch: else }
  - { source: high-rate, target: end }
  - { source: medium-rate, target: end }
  - { source: standard-rate, target: end }
