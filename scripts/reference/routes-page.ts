import { z } from "zod";
import { objectOf } from "@/lib/core/json";
import { toJsonSchema } from "@/lib/server/api/openapi/components";
import { describeApi } from "@/lib/server/api/openapi/document";
import type { Access, Route } from "@/lib/server/api/route";
import { AREAS } from "@/lib/server/api/routes/areas";
import { codeList, sentences } from "./wording";

const INTRODUCTION = `This page lists every route, with the least role that may call it and the keys of its query and body.
Paths are under \`/api/v1\` unless they are marked as at the root. [The API](api.md) has examples, errors and paging.
\`GET /openapi.json\` on your server describes each key and each reply in full.`;

const ACCESS: Partial<Record<Access, string>> = {
  public: "no key",
  any_key: "any key",
  instance_admin: "instance admin",
};

const PAGING = ["limit", "cursor"];
const MOST_KEYS_REPEATED = 6;

export function routesPage(): string[] {
  const sections = AREAS.flatMap(([tag, , routes]) => [
    `## ${tag}`,
    routes.map((route) => line(route, routes)).join("\n"),
  ]);
  return ["# Routes", INTRODUCTION, ...sections, "## Keys of replies", replyLines().join("\n")];
}

function replyLines(): string[] {
  const schemas = objectOf(objectOf(describeApi(AREAS).components).schemas);
  return Object.entries(schemas).flatMap(([name, schema]) => {
    const keys = Object.keys(objectOf(objectOf(schema).properties));
    const isPage = keys.includes("next_cursor") && keys.length === 2;
    if (keys.length === 0 || isPage || name.endsWith("Request")) return [];
    return `- ${name}: ${codeList(keys)}.`;
  });
}

function line(route: Route, neighbours: Route[]): string {
  const { access, atRoot, summary } = route;
  const notes = [ACCESS[access] ?? access, atRoot && "at the root", isPaged(route) && "paged"];
  const lead = `- ${nameOf(route)} (${notes.filter(Boolean).join(", ")}): ${summary}.`;
  const keys = keysTakenBy(route);
  const first = neighbours.find((other) => codeList(keysTakenBy(other)) === codeList(keys));
  if (first && first !== route && keys.length > MOST_KEYS_REPEATED)
    return `${lead} Takes the keys of ${nameOf(first)}.`;
  return sentences(lead, keys.length > 0 && `Takes ${codeList(keys)}.`);
}

function nameOf({ method, path }: Route): string {
  return `\`${method} ${path.replace("/api/v1", "")}\``;
}

function isPaged({ query }: Route): boolean {
  return keysOf(query).includes("cursor");
}

function keysTakenBy(route: Route): string[] {
  const { query, body, otherBodies = {} } = route;
  const filters = keysOf(query).filter((key) => !(isPaged(route) && PAGING.includes(key)));
  return [...new Set([...filters, ...keysOf(body ?? Object.values(otherBodies)[0])])];
}

function keysOf(schema: z.ZodType | undefined): string[] {
  if (schema instanceof z.ZodObject) return Object.keys(schema.shape);
  return schema ? Object.keys(objectOf(toJsonSchema(schema).properties)) : [];
}
