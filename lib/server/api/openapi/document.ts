import type { JsonObject } from "@/lib/core/json";
import { withPut, type Access, type Area, type Route } from "../route";
import { Components } from "./components";
import { IDEMPOTENCY_KEY, parametersOf } from "./parameters";
import { responsesOf, sharedResponses } from "./responses";

const INFO = {
  title: "Switchboard",
  version: "1",
  description:
    "Everything that the pages can do. A list is `{ data, next_cursor }`, and a refusal is `{ error: { code, message, problems? } }`. Replies may gain keys, so ignore those that you do not know.",
};

const NEEDS: Record<Access, string> = {
  public: "Needs no key.",
  any_key: "Needs any key.",
  member: "Needs any role in the project.",
  builder: "Needs the role of builder or admin.",
  admin: "Needs the role of admin.",
  instance_admin: "Needs the instance admin.",
};

/** The OpenAPI 3.1 document of everything under `/api`, but for the pages' own sign-in. */
export function describeApi(areas: Area[]): JsonObject {
  const components = new Components();
  const responses = sharedResponses(components);
  const paths: Record<string, JsonObject> = {};
  for (const [tag, , routes] of areas) {
    for (const route of routes.flatMap(withPut)) {
      const item = (paths[route.path] ??= {});
      item[route.method.toLowerCase()] = describeOperation(route, tag, components);
    }
  }
  return {
    openapi: "3.1.0",
    info: INFO,
    servers: [{ url: "/" }],
    security: [{ key: [] }],
    tags: areas.map(([name, description]) => ({ name, description })),
    paths,
    components: {
      securitySchemes: { key: { type: "http", scheme: "bearer", description: "An API key." } },
      parameters: { IdempotencyKey: IDEMPOTENCY_KEY },
      responses,
      schemas: components.describe(),
    },
  };
}

function describeOperation(route: Route, tag: string, components: Components): JsonObject {
  const { id, summary, description, access } = route;
  const name = id.charAt(0).toUpperCase() + id.slice(1);
  const requestBody = bodyOf(route, name, components);
  return {
    operationId: id,
    tags: [tag],
    summary,
    description: [description, NEEDS[access]].filter(Boolean).join("\n\n"),
    "x-access": access,
    ...(access === "public" && { security: [] }),
    parameters: parametersOf(route),
    ...(requestBody && { requestBody }),
    responses: responsesOf(route, name, components),
  };
}

function bodyOf(
  { body, otherBodies }: Route,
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
