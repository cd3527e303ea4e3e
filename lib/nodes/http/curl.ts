// Reads a curl command, as documentation and browsers write them, into an HTTP node's keys. Browser-safe.
import { groupBy } from "@/lib/core/group-by";
import { isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";
import { quoteLongNumbers, tryJson } from "@/lib/core/json-text";
import { shellWords } from "./shell-words";

export interface CurlReading {
  /** Has each key that a command decides. An undefined one is to be removed. */
  config: Record<string, Json | undefined>;
  /** What was left out, and what to do about it. */
  notes: string[];
}

type Option = [name: string, value: string];

const SHORT_NAMES: Record<string, string> = {
  ...{ X: "request", H: "header", d: "data", F: "form", u: "user", b: "cookie", G: "get" },
  ...{ I: "head", A: "user-agent", e: "referer", m: "max-time", T: "upload-file" },
  ...{ o: "output", w: "write-out", c: "cookie-jar", D: "dump-header", x: "proxy", E: "cert" },
  k: "insecure",
};
const DATA = /^(json|data(-raw|-binary|-ascii|-urlencode)?)$/;
const TAKES_VALUE =
  /^(request|header|form(-string)?|user|cookie|user-agent|referer|max-time|upload-file|url(-query)?|oauth2-bearer|output|write-out|cookie-jar|dump-header|proxy|cert|key|cacert|resolve|retry.*|connect-timeout|max-redirs|limit-rate|aws-sigv4)$/;
const NOT_SUPPORTED = /^(proxy|cert|key|cacert|resolve|insecure|aws-sigv4|digest|ntlm)$/;
const SECRET_NAME = /authorization|cookie|token|secret|password|api[-_]?key|^key$|-key$/i;
/** The transport sets these itself. */
const OWN_HEADER = /^(host|content-length|connection|accept-encoding|transfer-encoding)$/;

export function isCurl(text: string): boolean {
  return /^\s*(\$\s+)?curl(\.exe)?\s/.test(text);
}

/** Throws a `SyntaxError` whose message is for the builder. */
export function readCurl(command: string): CurlReading {
  if (!isCurl(command)) throw new SyntaxError("The command must start with curl.");
  const options = optionsIn(shellWords(command.replace(/^\s*\$/, "")).slice(1));
  const all = (name: RegExp): Option[] => options.filter(([it]) => name.test(it));
  const last = (name: string): string | undefined => options.findLast(([it]) => it === name)?.[1];
  const [address, other] = all(/^url$/).map(([, value]) => value);
  if (!address) throw new SyntaxError("The command has no address.");
  if (other) throw new SyntaxError(`The command has a second address, "${other}". Keep one.`);

  const notes = all(NOT_SUPPORTED).map(([name]) => `--${name} is not supported, and was left out.`);
  const { "content-type": type = "", ...headers } = headersOf(options, notes);
  const isGet = last("get") !== undefined;
  const data = all(DATA).map(dataOf).join("&");
  const [path = "", search = ""] = address.replace(/#.*/s, "").split(/\?(.*)/s);
  const queries = [search, isGet ? data : "", ...all(/^url-query$/).map(dataOf)];
  const query = fieldsIn(new URLSearchParams(queries.join("&")));
  for (const name of Object.keys(query).filter((it) => SECRET_NAME.test(it)))
    notes.push(`"${name}" in the query looks like a secret. Every builder can read it there.`);
  const url = path.replace(/^([a-z]+:\/\/)?([^/@]*@)?/i, (_, scheme = "https://", user) => {
    if (user) notes.push(secretNote("The user name in the address"));
    return scheme as string;
  });
  const body = isGet ? {} : bodyOf(options, data, type, notes);
  const usual = last("upload-file") ? "PUT" : "body" in body ? "POST" : "GET";
  const hasUsualType = !type || (body.body_type !== "text" && !/\+json/i.test(type));
  const config = {
    method: (last("request") ?? (last("head") === undefined ? usual : "HEAD")).toUpperCase(),
    url,
    query,
    headers: hasUsualType ? headers : { ...headers, "content-type": type },
    ...body,
    ...(Number(last("max-time")) > 0 && { timeout_seconds: Number(last("max-time")) }),
  };
  const cleared = ["base_url", "parameters", "body", "body_type"].map((key) => [key, undefined]);
  return { config: { ...Object.fromEntries(cleared), ...(literal(config) as JsonObject) }, notes };
}

function optionsIn(words: string[]): Option[] {
  const options: Option[] = [];
  const rest = words.values();
  const take = (name: string, attached = ""): boolean => {
    const hasValue = DATA.test(name) || TAKES_VALUE.test(name);
    const value = hasValue ? attached || (rest.next().value as string | undefined) : "";
    if (value === undefined) throw new SyntaxError(`--${name} has no value.`);
    options.push([name, value]);
    return hasValue;
  };
  for (const word of rest) {
    if (word.startsWith("--")) take(word.slice(2));
    else if (!word.startsWith("-")) options.push(["url", word]);
    // As in -sSXPOST: letters up to the first that takes a value.
    else [...word.slice(1)].some((it, at) => take(own(SHORT_NAMES, it) ?? it, word.slice(at + 2)));
  }
  return options;
}

function secretNote(what: string): string {
  return `${what} was left out, since a workflow must hold no secret. Pick a credential.`;
}

function headersOf(options: Option[], notes: string[]): Record<string, string> {
  const headers = options.flatMap(([option, text]): Option[] => {
    if (option === "user" || option === "oauth2-bearer") return [["authorization", text]];
    if (["cookie", "user-agent", "referer"].includes(option)) return [[option, text]];
    if (option === "json") return ["content-type", "accept"].map((it) => [it, "application/json"]);
    const [name = "", value = ""] = text.split(/:(.*)/s);
    return option === "header" ? [[name.trim().toLowerCase(), value.trim()]] : [];
  });
  const secrets = headers.filter(([name]) => SECRET_NAME.test(name) && name !== "idempotency-key");
  notes.push(...secrets.map(([name]) => secretNote(`The ${name} header`)));
  // A fixed key would make every later request a repeat of the first. The node sends its own.
  const kept = headers.filter(([name, value]) => value && !SECRET_NAME.test(name));
  return Object.fromEntries(kept.filter(([name]) => !OWN_HEADER.test(name)));
}

function dataOf([option, text]: Option): string {
  if (option !== "data-urlencode" && option !== "url-query") return text;
  const at = text.indexOf("=") + 1;
  return text.slice(0, at).replace(/^=/, "") + encodeURIComponent(text.slice(at).toWellFormed());
}

function fieldsIn(pairs: Iterable<Option>): JsonObject {
  const groups = [...groupBy(pairs, ([name]) => name)];
  const entries = groups.map(([name, all]) => [
    name,
    all.length > 1 ? all.map((it) => it[1]) : all[0]?.[1],
  ]);
  return Object.fromEntries(entries) as JsonObject;
}

function bodyOf(options: Option[], data: string, type: string, notes: string[]): JsonObject {
  const noteFile = (place: string, name: string): string => {
    notes.push(`${place} was the file ${name}. Put a reference in its place.`);
    return "";
  };
  const parts = options
    .filter(([option]) => option.startsWith("form"))
    .map(([option, text]): Option => {
      const [name = "", value = ""] = text.split(/=(.*)/s);
      if (option !== "form") return [name, value];
      const isFile = /^[@<]/.test(value);
      return [
        name,
        isFile ? noteFile(`"${name}"`, value.slice(1)) : value.replace(/^"(.*)"$/s, "$1"),
      ];
    });
  if (parts.length > 0) return { body_type: "multipart", body: fieldsIn(parts) };
  const [, file] =
    options.find(
      ([name, text]) =>
        name === "upload-file" || (DATA.test(name) && name !== "data-raw" && text.startsWith("@")),
    ) ?? [];
  if (file) return { body_type: "file", body: noteFile("The body", file.replace(/^@/, "")) };
  if (!options.some(([name]) => DATA.test(name))) return {};
  const json = !type || /json/i.test(type) ? tryJson(data) : undefined;
  // As text, a long number keeps its digits and stays a number.
  if (json && typeof json === "object")
    return { body_type: "json", body: quoteLongNumbers(data) === data ? json : data };
  const isForm = (!type || /urlencoded/i.test(type)) && data.includes("=");
  if (isForm) return { body_type: "form", body: fieldsIn(new URLSearchParams(data)) };
  return { body_type: "text", body: data };
}

/** Braces in a pasted command are text, and must not read the run's values. */
function literal(value: Json): Json {
  if (typeof value === "string") return value.replaceAll("{{", "\\{{");
  if (Array.isArray(value)) return value.map(literal);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, literal(item)]));
}
