import type { JsonObject } from "@/lib/core/json";
import { AREAS } from "./areas";
import { Components } from "./components";
import type { Operation } from "./operation";
import { IDEMPOTENCY_KEY, parametersOf } from "./parameters";
import { responsesOf, sharedResponses } from "./responses";

const INFO = {
  title: "Switchboard",
  version: "1",
  description:
    "Everything that the pages can do. A list is `{ data, next_cursor }`, and a refusal is `{ error: { code, message, problems? } }`. Replies may gain keys, so ignore those that you do not know.",
};

const NEEDS: Record<Operation["access"], string> = {
  public: "Needs no key.",
  any_key: "Needs any key.",
  member: "Needs any role in the project.",
  builder: "Needs the role of builder or admin.",
  admin: "Needs the role of admin.",
  instance_admin: "Needs the instance admin.",
};

/** The OpenAPI 3.1 document of everything under `/api`, but for the pages' own sign-in. */
export function describeApi(): JsonObject {
  const components = new Components();
  const responses = sharedResponses(components);
  const paths: Record<string, JsonObject> = {};
  for (const [tag, , operations] of AREAS) {
    for (const operation of operations) {
      const item = (paths[operation.path] ??= {});
      item[operation.method.toLowerCase()] = describeOperation(operation, tag, components);
    }
  }
  return {
    openapi: "3.1.0",
    info: INFO,
    servers: [{ url: "/" }],
    security: [{ key: [] }],
    tags: AREAS.map(([name, description]) => ({ name, description })),
    paths,
    components: {
      securitySchemes: { key: { type: "http", scheme: "bearer", description: "An API key." } },
      parameters: { IdempotencyKey: IDEMPOTENCY_KEY },
      responses,
      schemas: components.describe(),
    },
  };
}

function describeOperation(operation: Operation, tag: string, components: Components): JsonObject {
  const { id, summary, description, access } = operation;
  const name = id.charAt(0).toUpperCase() + id.slice(1);
  const requestBody = bodyOf(operation, name, components);
  return {
    operationId: id,
    tags: [tag],
    summary,
    description: [description, NEEDS[access]].filter(Boolean).join("\n\n"),
    "x-access": access,
    ...(access === "public" && { security: [] }),
    parameters: parametersOf(operation),
    ...(requestBody && { requestBody }),
    responses: responsesOf(operation, name, components),
  };
}

function bodyOf(
  { body, otherBodies }: Operation,
  name: string,
  components: Components,
): JsonObject | null {
  if (!body && !otherBodies) return null;
  const content: JsonObject = {};
  if (body) content["application/json"] = { schema: components.refer(body, `${name}Request`) };
  for (const [type, schema] of Object.entries(otherBodies ?? {})) {
    const kind = type.replace(/(?:^.*\/(?:x-)?|\W+)(\w?)/g, (_, letter: string) =>
      letter.toUpperCase(),
    );
    content[type] = { schema: components.refer(schema, `${name}${kind}Request`) };
  }
  // No body reads as `{}`.
  return { required: Boolean(otherBodies) || !body?.safeParse({}).success, content };
}
