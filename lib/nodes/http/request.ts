import { StepError } from "@/lib/core/errors";
import { isFileValue } from "@/lib/core/file";
import { asText, isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import type { Scope } from "@/lib/core/node-context";
import { parseTemplate } from "@/lib/core/workflow/reference";
import { fillUrl, percentEncoded } from "@/lib/platform/egress/fill-url";
import { webAddress } from "@/lib/platform/egress/parse-url";
import { hasBody, type HttpConfig } from "./definition";

/** The request with every reference filled in. Header names are in lower case. */
export type HttpRequest = {
  method: string;
  url: string;
  headers: Record<string, string>;
  /** For a multipart body, its fields. */
  body: string | JsonObject | null;
};

const CONTENT_TYPES = {
  json: "application/json",
  form: "application/x-www-form-urlencoded",
  multipart: "multipart/form-data",
  text: "text/plain; charset=utf-8",
};

export function buildRequest(config: HttpConfig, scope: Scope): HttpRequest {
  const body = hasBody(config) ? buildBody(config, scope) : null;
  const contentType: Record<string, string> =
    body === null ? {} : { "content-type": CONTENT_TYPES[config.body_type] };
  return {
    method: config.method,
    url: buildUrl(config, scope),
    headers: { ...contentType, ...buildHeaders(config.headers, scope) },
    body,
  };
}

function buildUrl({ base_url, url, query }: HttpConfig, scope: Scope): string {
  const base = scope.text(base_url).trim();
  const rest = fillUrl(url.trim(), scope);
  const needsSlash = base !== "" && rest !== "" && !rest.startsWith("?");
  const joined = needsSlash ? `${base.replace(/\/$/, "")}/${rest.replace(/^\//, "")}` : base + rest;
  const address = webAddress(joined);
  const added = formEncoded(scope.value(query) as JsonObject);
  if (added) address.search += (address.search ? "&" : "") + added;
  return address.href;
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

function buildHeaders(templates: JsonObject, scope: Scope): Record<string, string> {
  const entries = Object.entries(templates).flatMap(([name, template]) => {
    const value = scope.value(template);
    if (value === null) return [];
    const text = asText(value);
    if (/[^\t -~\u0080-\uffff]/.test(text)) {
      const message = `The header ${name} would hold a line break or another control character.`;
      throw new StepError("invalid_header", message);
    }
    return [[name.toLowerCase(), text] as const];
  });
  return Object.fromEntries(entries);
}

function buildBody({ body = null, body_type }: HttpConfig, scope: Scope): string | JsonObject {
  if (body_type === "multipart") return multipartFields(scope.value(body));
  if (body_type === "text") return asText(scope.value(body));
  const isWrittenOut = typeof body === "string" && !isOneReference(body);
  if (body_type === "json")
    return isWrittenOut ? fillJsonText(body, scope) : JSON.stringify(scope.value(body));
  if (isWrittenOut) return scope.text(body, percentEncoded);
  const fields = scope.value(body);
  if (isJsonObject(fields)) return formEncoded(fields);
  throw new StepError("invalid_body", "A form body must be an object of fields.");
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
