# Failure alert
# Posts each failure to a chat channel. Choose it under Settings, Failures.
format: 1
name: Failure alert
description: Tells the team that a run has failed.
access: { via: [api] }
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [message, url]
        properties:
          message:
            type: string
            description: What failed and why
            examples: ['"Nightly report" failed: The export was empty.']
          url: { type: string, description: The run's page, examples: ["https://example.com/run"] }
          count: { type: integer, description: Above 1 when a storm of failures is summed up }
  - id: post
    type: http
    config:
      name: Post to the channel
      method: POST
      url: https://chat.example.com/hooks/your-address
      body: { text: "{{ input.message }} {{ input.url }}" }
    retry: { attempts: 3 }
  - id: end
    type: end
    config: { output: { posted: true } }
edges:
  - { source: start, target: post }
  - { source: post, target: end }
