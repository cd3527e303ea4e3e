# Choose it under Settings, Failures. It needs the credential "Outgoing mail" (smtp) and the variable alerts_to.
format: 1
name: Mail a failure
description: Mails the team when a run has failed.
access: { via: [api] }
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [workflow_name, message, url]
        properties:
          workflow_name: { type: string }
          message: { type: string }
          url: { type: string }
  - id: alert
    type: email
    retry: { attempts: 3 }
    config:
      credential: Outgoing mail
      to: "{{ vars.alerts_to }}"
      subject: "{{ input.workflow_name }} failed"
      body: "{{ input.message }}\n\n[Open the run]({{ input.url }})"
  - id: end
    type: end
edges:
  - { source: start, target: alert }
  - { source: alert, target: end }
