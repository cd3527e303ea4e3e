import { StepError } from "@/lib/core/errors";
import { isFileValue } from "@/lib/core/file";
import { groupBy } from "@/lib/core/group-by";
import { asText, isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import { isLongNumber } from "@/lib/core/json-text";
import type { Scope } from "@/lib/core/node-context";
import { textFields } from "@/lib/core/workflow/config-fields";
import { parseTemplate } from "@/lib/core/workflow/reference";
import { markNumber, withBareNumbers } from "@/lib/platform/egress/bare-numbers";
import { fillUrl, percentEncoded } from "@/lib/platform/egress/fill-url";
import { webAddress } from "@/lib/platform/egress/parse-url";
import { hasBody, type HttpConfig } from "./definition";
import { joined, pairsOf, type Parameter } from "./parameters";

/** The request with every reference filled in. Header names are in lower case. */
export type HttpRequest = {
  method: string;
  url: string;
  headers: Record<string, string>;
  /** For a multipart body, its fields, and for a file, that file. */
  body: string | JsonObject | null;
};

const CONTENT_TYPES = {
  json: "application/json",
  form: "application/x-www-form-urlencoded",
  multipart: "multipart/form-data",
  text: "text/plain; charset=utf-8",
  file: null,
};

export function buildRequest(written: HttpConfig, scope: Scope): HttpRequest {
  const parameters = written.parameters.map((it) => ({ ...it, value: scope.value(it.value) }));
  const config = { ...written, parameters };
  const body = hasBody(config) ? buildBody(config, scope) : null;
  const type = body === null ? null : CONTENT_TYPES[config.body_type];
  return {
    method: config.method,
    url: buildUrl(config, scope),
    headers: { ...(type ? { "content-type": type } : {}), ...buildHeaders(config, scope) },
    body,
  };
}

function placed({ parameters }: HttpConfig, place: Parameter["in"]): Parameter[] {
  return parameters.filter((it) => it.in === place);
}

/** `start`, followed by the parameters of one place as `key=value`. */
function withPairs(start: string, parameters: Parameter[], separator = "&"): string {
  const pairs = parameters.flatMap((it) => pairsOf(it, percentEncoded));
  return [start, ...pairs.map((pair) => pair.join("="))].filter(Boolean).join(separator);
}

function buildUrl(config: HttpConfig, scope: Scope): string {
  const base = scope.text(config.base_url).trim();
  const rest = placed(config, "path").reduce(fillPath, fillUrl(config.url.trim(), scope));
  const needsSlash = base !== "" && rest !== "" && !rest.startsWith("?");
  const whole = needsSlash ? `${base.replace(/\/$/, "")}/${rest.replace(/^\//, "")}` : base + rest;
  const address = webAddress(whole);
  const query = formEncoded(scope.value(config.query) as JsonObject);
  const added = withPairs(query, placed(config, "query"));
  if (added) address.search += (address.search ? "&" : "") + added;
  return address.href;
}

function fillPath(path: string, parameter: Parameter): string {
  const text = joined(parameter, percentEncoded);
  if (!/^\.{0,2}$/.test(text)) return path.replaceAll(`{${parameter.name}}`, () => text);
  const message = `The path's parameter "${parameter.name}" is ${text ? `"${text}"` : "empty"}.`;
  throw new StepError("invalid_url", message);
}

/** A list repeats its key. Null leaves it out, as for an optional field that was not given. */
export function fieldsOf(fields: JsonObject): { key: string; item: Json }[] {
  return Object.entries(fields)
    .flatMap(([key, value]) => [value].flat().map((item) => ({ key, item })))
    .filter(({ item }) => item !== null);
}

function formEncoded(fields: JsonObject): string {
  return fieldsOf(fields)
    .map(({ key, item }) => `${percentEncoded(key)}=${percentEncoded(item)}`)
    .join("&");
}

function buildHeaders(config: HttpConfig, scope: Scope): Record<string, string> {
  const given = [
    ...Object.entries(scope.value(config.headers) as JsonObject),
    ...placed(config, "header").map((it) => [it.name, joined(it) || null] as const),
  ];
  const entries = given.flatMap(([name, value]) => {
    if (value === null) return [];
    const text = asText(value);
    if (/[^\t -~\u0080-\uffff]/.test(text)) {
      const message = `The header ${name} would hold a line break or another control character.`;
      throw new StepError("invalid_header", message);
    }
    return [[name.toLowerCase(), text] as const];
  });
  const headers = Object.fromEntries(entries);
  const cookie = withPairs(headers.cookie ?? "", placed(config, "cookie"), "; ");
  return cookie ? { ...headers, cookie } : headers;
}

function buildBody(config: HttpConfig, scope: Scope): HttpRequest["body"] {
  const { body = null, body_type } = config;
  const styled = placed(config, "body");
  if (body_type === "file") return wholeFile(scope.value(body));
  if (body_type === "multipart") {
    const pairs = styled.flatMap((it) => pairsOf(it, asText));
    const more = [...groupBy(pairs, ([key]) => key)].map(([key, all]) => [
      key,
      all.map(([, text]) => text),
    ]);
    return { ...multipartFields(scope.value(body)), ...(Object.fromEntries(more) as JsonObject) };
  }
  if (body_type === "text") return asText(scope.value(body));
  const isWrittenOut = typeof body === "string" && !isOneReference(body);
  if (body_type === "json")
    return isWrittenOut ? fillJsonText(body, scope) : jsonText(scope.value(body), config);
  if (isWrittenOut) return withPairs(scope.text(body, percentEncoded), styled);
  const fields = scope.value(body);
  if (isJsonObject(fields)) return withPairs(formEncoded(fields), styled);
  throw new StepError("invalid_body", "A form body must be an object of fields.");
}

function jsonText(value: Json, { omit_nulls, number_fields }: HttpConfig): string | null {
  if (omit_nulls && value === null) return null;
  const kept =
    omit_nulls && isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).filter(([, item]) => item !== null))
      : value;
  if (number_fields.length === 0) return JSON.stringify(kept);
  const copy = structuredClone(kept);
  for (const { text, replace } of number_fields.flatMap((path) => textFields(copy, path)))
    if (isLongNumber(text)) replace(markNumber(text));
  return withBareNumbers(JSON.stringify(copy));
}

function wholeFile(body: Json): JsonObject {
  if (isJsonObject(body) && isFileValue(body)) return body;
  const message = 'The body must be a reference to a file, such as "{{ input.document }}".';
  throw new StepError("invalid_body", message);
}

function multipartFields(body: Json): JsonObject {
  if (isJsonObject(body) && !isFileValue(body)) return body;
  const message =
    'A multipart body must be an object of fields, such as { "file": "{{ input.document }}" }.';
  throw new StepError("invalid_body", message);
}

function isOneReference(template: string): boolean {
  const parts = parseTemplate(template.trim());
  return template === template.trim() && parts.length === 1 && Array.isArray(parts[0]);
}

/** For JSON typed as text: a reference stays one value, inside quotes or outside them. */
function fillJsonText(template: string, scope: Scope): string {
  if (!/^\s*[[{"]/.test(template)) return JSON.stringify(scope.text(template));
  let inQuotes = false;
  let scanned = 0;
  const text = scope.text(template, (value, before) => {
    for (; scanned < before.length; scanned++) {
      if (before[scanned] === "\\") scanned++;
      else if (before[scanned] === '"') inQuotes = !inQuotes;
    }
    const encoded = inQuotes ? JSON.stringify(asText(value)).slice(1, -1) : JSON.stringify(value);
    scanned = before.length + encoded.length;
    return encoded;
  });
  try {
    JSON.parse(text);
    return text;
  } catch {
    const message = 'The body is not valid JSON. Mend it, or set body_type to "text".';
    throw new StepError("invalid_body", message);
  }
}
