import { z } from "zod";
import { nodeConfig } from "@/lib/core/node-config";
import type { ConfigProblem, NodeDefinition } from "@/lib/core/node-definition";
import { jsonObject, jsonValue } from "@/lib/core/parse";
import { statusRange } from "./accepted-status";
import { kind } from "./kind";
import { pagingSchema } from "./paging-schema";
import { parameterSchema } from "./parameters";

export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"] as const;
export const BODY_TYPES = ["json", "form", "multipart", "text", "file"] as const;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

const config = nodeConfig({
  method: z
    .preprocess((it) => (typeof it === "string" ? it.toUpperCase() : it), z.enum(METHODS))
    .default("GET")
    .describe("The default is `GET`."),
  base_url: z
    .string()
    .default("")
    .describe("The start of the address. Its references are not encoded."),
  url: z
    .string()
    .default("")
    .describe("The address, or the rest of it. Its references are percent-encoded."),
  headers: jsonObject.default({}).describe("A null value leaves the header out."),
  query: jsonObject.default({}).describe("A list repeats its key, and null leaves it out."),
  parameters: z
    .array(parameterSchema)
    .default([])
    .describe("Lists, objects and cookies, in OpenAPI's styles."),
  body: jsonValue
    .optional()
    .describe("An object or a text. In JSON or a form, a reference stays one value."),
  body_type: z.enum(BODY_TYPES).default("json"),
  omit_nulls: z
    .boolean()
    .default(false)
    .describe("Leaves null fields out of the top level of a JSON body."),
  number_fields: z
    .array(z.string())
    .default([])
    .describe("Paths in the body, such as `lines.*.id`, where a long number is sent unquoted."),
  response: z
    .enum(["auto", "file"])
    .default("auto")
    .describe("`file` keeps any reply as a file, and `auto` only a binary one."),
  credential: z.string().nullable().default(null).describe("The name or id of a credential."),
  timeout_seconds: z
    .number()
    .positive()
    .max(3600)
    .default(30)
    .describe("The time for the whole exchange."),
  accept_status: z
    .preprocess(
      (it) => [it ?? []].flat(),
      z.array(jsonValue.refine(statusRange, 'must be a status such as 404, "4xx" or "400-410"')),
    )
    .default([])
    .describe('Error statuses that do not fail the step, such as `[404, "5xx", "409-412"]`.'),
  paginate: pagingSchema
    .nullable()
    .default(null)
    .describe("Reads page after page, and adds `items` to the output."),
});

export type HttpConfig = z.infer<typeof config>;

export const httpDefinition: NodeDefinition<HttpConfig> = {
  ...kind,
  config,
  check: (http) => [
    ...addressProblems(http),
    ...headerProblems(http),
    ...parameterProblems(http),
    ...bodyProblems(http),
    ...pagingProblems(http),
  ],
};

export function hasBody({ body }: HttpConfig): boolean {
  return body !== undefined && body !== null && body !== "";
}

function addressProblems({ base_url, url }: HttpConfig): ConfigProblem[] {
  const start = (base_url || url).trim();
  if (/^https?:\/\/./i.test(start) || base_url.trim().startsWith("{{")) return [];
  const message = start.startsWith("{{")
    ? "Values in url are percent-encoded. Put a reference to a whole address in base_url."
    : "The address must start with http:// or https://.";
  return [{ code: "invalid_url", message, path: base_url ? "base_url" : "url" }];
}

function headerProblems({ headers }: HttpConfig): ConfigProblem[] {
  return Object.keys(headers)
    .filter((name) => !HEADER_NAME.test(name))
    .map((name) => ({
      code: "invalid_header",
      message: `"${name}" cannot be the name of a header.`,
      path: `headers.${name}`,
    }));
}

function parameterProblems(http: HttpConfig): ConfigProblem[] {
  const isForm = hasBody(http) && (http.body_type === "form" || http.body_type === "multipart");
  return http.parameters.flatMap(({ name, in: place }, index) => {
    const fault =
      (place === "path" && !http.url.includes(`{${name}}`) && `url has no {${name}}`) ||
      (place === "header" && !HEADER_NAME.test(name) && "no header can have that name") ||
      (place === "body" && !isForm && "the body is not a form");
    const message = `The parameter "${name}" cannot be sent: ${fault}.`;
    return fault ? [{ code: "invalid_parameter", message, path: `parameters.${index}` }] : [];
  });
}

function pagingProblems(http: HttpConfig): ConfigProblem[] {
  const code = "invalid_pagination";
  if (http.paginate && http.response === "file") {
    return [{ code, message: "A reply that is kept as a file has no pages.", path: "response" }];
  }
  const isJson = hasBody(http) && http.body_type === "json";
  if (http.paginate?.cursor_in !== "body" || isJson) return [];
  const message = "The cursor can go in the body only if the request has a JSON body.";
  return [{ code, message, path: "paginate.cursor_in" }];
}

function bodyProblems(http: HttpConfig): ConfigProblem[] {
  if (!hasBody(http) || (http.method !== "GET" && http.method !== "HEAD")) return [];
  const message = `A ${http.method} request has no body. Remove it, or choose another method.`;
  return [{ code: "invalid_body", message, path: "body" }];
}
