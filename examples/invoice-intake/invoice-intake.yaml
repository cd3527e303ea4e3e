# An invoice arrives by email, is checked against its purchase order, waits for the manager, and is posted.
# It needs the credentials "Mailbox" (imap) and "Company database", and the variable ledger_url.
format: 1
name: Invoice intake
description: Checks an emailed invoice, asks the order's manager, and posts it to the ledger.
access: { via: [api] }
triggers:
  - { id: inbox, type: email, credential: Mailbox }
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [from]
        properties:
          from: { type: string }
          # Optional, so that a mail without one fails a run, and somebody hears of it.
          attachment: { type: file }
  - id: read
    type: extract
    config: { name: Read the invoice, source: input.attachment }
  - id: invoice
    type: code
    config:
      name: Find its figures
      description: For invoices of many layouts, use an Agent with these three outputs.
      code: |
        const find = (name, pattern) => {
          const found = pattern.exec(previous.text);
          if (!found) throw new Error(`The invoice has no ${name}.`);
          return found[1];
        };
        return {
          number: find("number", /\b(INV-\d+)/),
          order: find("order", /\b(PO-\d+)/),
          total: find("total", /\bTotal:?\s*([\d,]+\.\d\d)\b/).replaceAll(",", ""),
        };
  - id: order
    type: sql
    config:
      name: Find the order
      credential: Company database
      query: |-
        SELECT supplier, manager, amount FROM purchase_orders
        WHERE number = {{ invoice.order }}
          AND lower(supplier_email) = lower({{ input.from }})
          AND amount >= {{ invoice.total }}
  - id: matches
    type: condition
    config:
      name: Is there one?
      cases:
        - { id: found, rules: [{ left: order.row_count, op: eq, right: 1 }] }
  - id: mismatch
    type: fail
    config:
      message: "No order {{ invoice.order }} with {{ input.from }} covers invoice {{ invoice.number }} of {{ invoice.total }}."
  - id: approve
    type: human_task
    config:
      title: "Pay invoice {{ invoice.number }} from {{ order.rows[0].supplier }}?"
      description: "It asks for **{{ invoice.total }}**. Order {{ invoice.order }} allows {{ order.rows[0].amount }}."
      assignee: "{{ order.rows[0].manager }}"
      attachments: [input.attachment]
      remind_every_hours: 24
  - id: post
    type: http
    retry: { attempts: 3 }
    config:
      name: Post to the ledger
      method: POST
      base_url: "{{ vars.ledger_url }}"
      url: /invoices
      body:
        number: "{{ invoice.number }}"
        order: "{{ invoice.order }}"
        total: "{{ invoice.total }}"
        approved_by: "{{ approve.by }}"
  - id: end
    type: end
    config: { output: { invoice: "{{ invoice.number }}", decision: "{{ approve.decision }}" } }
edges:
  - { source: start, target: read }
  - { source: read, target: invoice }
  - { source: invoice, target: order }
  - { source: order, target: matches }
  - { source: matches, target: approve, branch: found }
  - { source: matches, target: mismatch, branch: else }
  - { source: approve, target: post, branch: approved }
  - { source: approve, target: end, branch: rejected }
  - { source: post, target: end }
