import { RequestError } from "./errors";
import type { Json } from "./json";

export const MEGABYTE = 1024 * 1024;

export const DEFAULT_LIMITS = {
  documentNodes: 2000,
  /** The fields and alternatives of all its schemas, each of which is compiled. */
  documentFields: 1000,
  documentBytes: 5 * MEGABYTE,
  jsonDepth: 64,
  /** A request, an HTTP reply or a step's output. */
  payloadBytes: 10 * MEGABYTE,
  /** An upload or a download. */
  fileBytes: 100 * MEGABYTE,
  /** What a workbook or a Word file unpacks to. */
  unpackedBytes: 1024 * MEGABYTE,
};

export type Limits = typeof DEFAULT_LIMITS;

export const LIMIT_VARIABLES: Record<keyof Limits, string> = {
  documentNodes: "SWITCHBOARD_MAX_DOCUMENT_NODES",
  documentFields: "SWITCHBOARD_MAX_DOCUMENT_FIELDS",
  documentBytes: "SWITCHBOARD_MAX_DOCUMENT_MB",
  jsonDepth: "SWITCHBOARD_MAX_JSON_DEPTH",
  payloadBytes: "SWITCHBOARD_MAX_PAYLOAD_MB",
  fileBytes: "SWITCHBOARD_MAX_UPLOAD_MB",
  unpackedBytes: "SWITCHBOARD_MAX_UNPACKED_MB",
};

/** Continues a sentence such as "The output …", and says how to raise the limit. */
export function pastLimit(limits: Limits, name: keyof Limits): string {
  const limit = limits[name];
  const excess = {
    documentNodes: `has more than ${limit} nodes`,
    documentFields: `has more than ${limit} fields in its schemas`,
    documentBytes: `is larger than ${limit / MEGABYTE} MB`,
    payloadBytes: `is larger than ${limit / MEGABYTE} MB`,
    fileBytes: `is larger than ${limit / MEGABYTE} MB`,
    unpackedBytes: `unpacks to more than ${limit / MEGABYTE} MB`,
    jsonDepth: `is nested more than ${limit} deep`,
  }[name];
  return `${excess} (${LIMIT_VARIABLES[name]} raises this limit).`;
}

/** Refuses a request. `subject` begins the sentence, as in "The input". */
export function overLimit(subject: string, limits: Limits, name: keyof Limits): RequestError {
  return new RequestError(413, "limit_exceeded", `${subject} ${pastLimit(limits, name)}`);
}

/**
 * The limit that a value is past, or null. Gives up as soon as it knows, so a value that shares
 * one large part a million times is refused without ever being written out.
 */
export function exceededLimit(
  value: Json,
  limits: Limits,
  size: "payloadBytes" | "documentBytes" = "payloadBytes",
): keyof Limits | null {
  return measure(value, limits, size).exceeded;
}

/** Also gives the size of the value as JSON, nearly, when it is within the limits. */
export function measure(
  value: Json,
  limits: Limits,
  size: "payloadBytes" | "documentBytes" = "payloadBytes",
): { exceeded: keyof Limits | null; bytes: number } {
  let room = limits[size];

  function visit(item: Json, depth: number): keyof Limits | null {
    if (typeof item === "string") room -= (item.length > room ? item.length : utf8Length(item)) + 2;
    else if (typeof item !== "object" || item === null) room -= String(item).length;
    else if (depth > limits.jsonDepth) return "jsonDepth";
    else {
      room -= 1;
      if (!Array.isArray(item)) for (const key in item) room -= utf8Length(key) + 3;
      for (const child of Array.isArray(item) ? item : Object.values(item)) {
        room -= 1;
        const exceeded = visit(child, depth + 1);
        if (exceeded) return exceeded;
      }
    }
    return room < 0 ? size : null;
  }

  return { exceeded: visit(value, 1), bytes: limits[size] - room };
}

/** Judges JSON before it is parsed, as megabytes of brackets parse to hundreds of megabytes. */
export function nestsDeeperThan(json: string, most: number): boolean {
  let depth = 0;
  let inQuotes = false;
  for (let at = 0; at < json.length && depth <= most; at++) {
    const character = json[at];
    if (character === '"') inQuotes = !inQuotes;
    else if (inQuotes) at += character === "\\" ? 1 : 0;
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth--;
  }
  return depth > most;
}

function utf8Length(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}
