// A small OpenAPI document with the usual traps: references, a cycle, read-only fields and defaults.
const json = (schema: object) => ({ required: true, content: { "application/json": { schema } } });
const order = { $ref: "#/components/schemas/Order" };

export const ordersApi = (): any => ({
  openapi: "3.0.3",
  info: { title: "Orders API" },
  paths: {
    "/orders": {
      get: {
        operationId: "listOrders",
        summary: "List orders",
        description: "<b>Finds</b> orders by [status](https://example.com).",
        tags: ["Orders"],
        parameters: [
          {
            name: "status",
            in: "query",
            explode: false,
            schema: { type: "array", items: { type: "string" } },
          },
          { name: "filter", in: "query", style: "deepObject", schema: { type: "object" } },
          { name: "Date<", in: "query", schema: { type: "string" } },
          { name: "X-Key", in: "header", required: true, schema: { type: "string" } },
        ],
        responses: { 200: { content: { "application/xml": {}, "application/json": {} } } },
      },
    },
    "/orders/{id}": {
      parameters: [{ name: "id", in: "path", schema: { type: "string" } }],
      patch: { operationId: "updateOrder", requestBody: json(order) },
      trace: {},
    },
  },
  components: {
    securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Key" } },
    schemas: {
      Stored: {
        required: ["created"],
        properties: { created: { type: "string", readOnly: true } },
      },
      Order: {
        allOf: [{ $ref: "#/components/schemas/Stored" }],
        properties: {
          id: {
            type: "integer",
            format: "int64",
            minimum: 0,
            exclusiveMinimum: true,
            maximum: 2 ** 63,
          },
          note: { type: "string", nullable: true, pattern: "^(?!x)" },
          urgent: { type: "boolean", default: false },
          parts: { type: "array", items: order },
        },
      },
    },
  },
});
