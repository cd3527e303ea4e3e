# Reply to mail
# Confirms each mail that arrives in a mailbox. Needs an IMAP and an SMTP credential.
format: 1
name: Confirm receipt
description: Tells the sender of a mail that it has arrived.
triggers:
  - { id: inbox, type: email, credential: Mailbox }
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [reply_to, subject]
        properties:
          reply_to: { type: string, examples: [ann@example.com] }
          subject: { type: string, examples: [My order] }
          message_id: { type: string }
  - id: confirm
    type: email
    config:
      name: Confirm
      credential: Outgoing mail
      to: "{{ input.reply_to }}"
      subject: "Re: {{ input.subject }}"
      in_reply_to: "{{ input.message_id }}"
      body: Thank you. We have your mail about **{{ input.subject }}**, and will answer soon.
  - id: end
    type: end
edges:
  - { source: start, target: confirm }
  - { source: confirm, target: end }
