# Capability
# One job with a typed input, for a front door to call. This one looks up an order.
format: 1
name: Order status
description: Looks up the status and the delivery day of an order, by its order number.
nodes:
  - id: start
    type: start
    config:
      input_schema:
        type: object
        required: [order_number]
        properties:
          order_number:
            type: string
            description: The order number that the user gave
            pattern: ^[A-Z]-\d+$
            examples: [A-1001]
  - id: find
    type: code
    config:
      name: Find the order
      code: |
        // Sample records. Replace this node with a call to your own system.
        const orders = [
          { number: "A-1001", status: "shipped", arrives: "Thursday" },
          { number: "A-1002", status: "being packed", arrives: "Monday" },
        ];
        const order = orders.find(({ number }) => number === input.order_number);
        if (!order) return { summary: `There is no order ${input.order_number}.` };
        return { summary: `Order ${order.number} is ${order.status}, and arrives on ${order.arrives}.`, ...order };
  - id: end
    type: end
edges:
  - { source: start, target: find }
  - { source: find, target: end }
