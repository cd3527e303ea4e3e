import { unescape } from "node:querystring";
import { StepError } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import { asText, cutText, isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import type { RunFacts } from "@/lib/core/node-context";
import { extensionOf, mediaTypeOf } from "@/lib/files/formats/media-type";
import { storeRunFile } from "@/lib/files/stored/run-files";
import { redactFile } from "@/lib/platform/egress/exchange";
import { derivedId } from "@/lib/platform/ids";
import { serverFailure } from "./failures";
import type { Session } from "./session";
import { withMarkedNumbers, type CheckedArguments } from "./tool-schema";

const MOST_FILES = 50;
const LONGEST_ERROR = 4000;

export type ToolResult = {
  /** Of all the content, one part a line. */
  text: string;
  /** As the server sent it, but with a `file` in the place of each `data` or `blob`. */
  content: JsonObject[];
  structuredContent: Json;
  files: FileValue[];
};

export interface ToolRequest extends CheckedArguments {
  run: RunFacts;
  tool: string;
  idempotencyKey: string;
  signal: AbortSignal;
}

/** Throws `mcp_tool_error` if the tool says that it failed. */
export async function callTool(session: Session, request: ToolRequest): Promise<ToolResult> {
  const { tool } = request;
  const result = await session.call({ ...request, arguments: withMarkedNumbers(request) }, request);
  const parts = Array.isArray(result.content) ? result.content.filter(isJsonObject) : [];
  const structuredContent = result.structuredContent ?? null;
  const text = parts.flatMap(textOf).join("\n");
  if (result.isError === true) {
    const reason =
      cutText(text || asText(structuredContent), LONGEST_ERROR) || "It gave no reason.";
    throw new StepError("mcp_tool_error", `The tool "${tool}" failed: ${reason}`);
  }
  if (parts.filter((part) => encodedIn(part) !== null).length > MOST_FILES)
    throw serverFailure(
      session.server,
      "limit_exceeded",
      `sent more than ${MOST_FILES} files in one result.`,
    );

  const files: FileValue[] = [];
  const content: JsonObject[] = [];
  for (const part of parts) {
    const file = await storePart(session, request, part, files.length + 1);
    if (file) files.push(file);
    content.push(file ? withFile(part, file) : part);
  }
  return { text, content, structuredContent, files };
}

function holderOf(part: JsonObject): JsonObject {
  return isJsonObject(part.resource) ? part.resource : part;
}

function textOf(part: JsonObject): string[] {
  const text = part.type === "resource_link" ? part.uri : holderOf(part).text;
  return typeof text === "string" ? [text] : [];
}

function encodedIn(part: JsonObject): string | null {
  const encoded = part.type === "image" || part.type === "audio" ? part.data : holderOf(part).blob;
  return typeof encoded === "string" ? encoded : null;
}

function withFile(part: JsonObject, file: FileValue): JsonObject {
  const { data: _data, blob: _blob, ...rest } = holderOf(part);
  return isJsonObject(part.resource) ? { ...part, resource: rest, file } : { ...rest, file };
}

/** The id comes from the key, so a call that is made again after a crash leaves one file. */
async function storePart(
  { server }: Session,
  { run, tool, idempotencyKey, signal }: ToolRequest,
  part: JsonObject,
  number: number,
): Promise<FileValue | null> {
  const encoded = encodedIn(part);
  if (encoded === null) return null;
  // Redaction leaves its mark in base64 that spelt the credential.
  if (/[^\w+/=\s-]/.test(encoded))
    throw serverFailure(
      server,
      "mcp_error",
      "sent a file that is not base64, or that holds the credential. It was not kept.",
    );
  const { uri = "", mimeType = "" } = holderOf(part);
  const declared = asText(mimeType);
  const bytes = await redactFile({ ...server, signal }, Buffer.from(encoded, "base64"), declared);
  const given = unescape(asText(uri).split(/[?#]/)[0]?.split("/").at(-1) ?? "");
  const mediaType = mediaTypeOf(given, declared || null, bytes);
  const name = /\.\w+$/.test(given)
    ? given
    : (given || `${tool}-${number}`) + extensionOf(mediaType);
  const file = { id: derivedId(idempotencyKey, "mcp", number), name, mediaType };
  return storeRunFile(run, file, bytes as Uint8Array<ArrayBuffer>);
}
