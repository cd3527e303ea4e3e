# Callback
# Starts a slow job in another system, and waits for that to call back.
format: 1
name: Slow job
description: Starts a job, and gives its result once it has finished.
nodes:
  - id: start
    type: start
  - id: order
    type: http
    config:
      name: Start the job
      method: POST
      url: https://api.example.com/jobs
      body: { text: "{{ input.message }}", callback_url: "{{ run.callbacks.result }}" }
  - id: result
    type: wait
    config: { name: Wait for the result, callback: true, timeout_seconds: 3600 }
  - id: end
    type: end
    config: { output: "{{ result.body }}" }
  - id: late
    type: fail
    config: { name: Too late, message: The job did not finish within an hour. }
edges:
  - { source: start, target: order }
  - { source: order, target: result }
  - { source: result, target: end }
  - { source: result, target: late, branch: error }
