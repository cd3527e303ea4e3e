// A run as the result of a tool, and the files and runs that a result links to.
import type {
  CallToolResult,
  ContentBlock,
  ReadResourceResult,
} from "@modelcontextprotocol/server";
import { notFound, RequestError } from "@/lib/core/errors";
import type { ExecutionView } from "@/lib/core/execution-views";
import { isFileValue, type FileValue } from "@/lib/core/file";
import { isJsonObject, type Json } from "@/lib/core/json";
import { MEGABYTE } from "@/lib/core/limits";
import { authorizeExecution, readExecution } from "@/lib/features/executions/read";
import { isImage } from "@/lib/files/formats/formats";
import { visibleTo } from "@/lib/files/stored/access";
import { findFiles } from "@/lib/files/stored/find-files";
import { fileBytes } from "@/lib/files/stored/store";
import type { Actor } from "@/lib/platform/access/actor";
import { authorize } from "@/lib/platform/access/authorize";
import { settings } from "@/lib/platform/settings/settings";
import type { Refusal } from "../refusal";
import { failureNotice, waitingNotice } from "../run-outcome";

const MOST_FILES = 50;
/** Of all the images in one result. Those past it are links alone. */
const INLINE_BYTES = 4 * MEGABYTE;

function text(content: string): ContentBlock {
  return { type: "text", text: content };
}

export function refusedResult({ message, problems = [] }: Refusal): CallToolResult {
  const details = problems.length > 1 ? problems.map((problem) => `- ${problem.message}`) : [];
  return { isError: true, content: [text([message, ...details].join("\n"))] };
}

export async function resultOf(actor: Actor, run: ExecutionView): Promise<CallToolResult> {
  const { id, status, output, warnings } = run;
  const _meta = { "switchboard/execution_id": id, "switchboard/status": status };
  if (status === "waiting") {
    const uri = `switchboard://executions/${id}`;
    const link = {
      type: "resource_link",
      uri,
      name: "The run and its output",
      mimeType: "application/json",
    } as const;
    return { _meta, content: [text(waitingNotice(run)), link] };
  }
  if (status !== "succeeded") return { _meta, isError: true, content: [text(failureNotice(run))] };
  return {
    _meta,
    content: [
      text(typeof output === "string" ? output : JSON.stringify(output)),
      ...warnings.map(({ message }) => text(`Warning: ${message}`)),
      ...(await fileBlocks(actor, run)),
    ],
    structuredContent: isJsonObject(output) ? output : { result: output },
  };
}

function fileIdsIn(value: Json): string[] {
  if (isFileValue(value)) return [value.id];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(fileIdsIn) : [];
}

/** Any data can look like a file, so each id is looked up among those that the caller may see. */
async function visibleFiles(actor: Actor, projectId: string, ids: string[]): Promise<FileValue[]> {
  if (ids.length === 0) return [];
  const role = await authorize(actor, projectId, "member");
  const files = await findFiles(ids, { projectId, AND: await visibleTo(actor, role) });
  return files.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

async function fileBlocks(actor: Actor, run: ExecutionView): Promise<ContentBlock[]> {
  const ids = [...new Set(fileIdsIn(run.output))].slice(0, MOST_FILES);
  const blocks: ContentBlock[] = [];
  let room = INLINE_BYTES;
  for (const { id, name, media_type: mimeType, size } of await visibleFiles(
    actor,
    run.project_id,
    ids,
  )) {
    blocks.push({ type: "resource_link", uri: `switchboard://files/${id}`, name, mimeType, size });
    if (!isImage(mimeType) || size > room) continue;
    room -= size;
    blocks.push({ type: "image", mimeType, data: (await fileBytes(id)).toString("base64") });
  }
  return blocks;
}

export async function readResource(
  actor: Actor,
  projectId: string,
  uri: string,
): Promise<ReadResourceResult> {
  const [, kind, id = ""] = /^switchboard:\/\/(files|executions)\/([\w-]+)$/.exec(uri) ?? [];
  if (kind === "executions") {
    await authorizeExecution(actor, id);
    const { project_id, status, output, error } = await readExecution(id);
    if (project_id !== projectId) throw notFound("execution");
    return {
      contents: [
        { uri, mimeType: "application/json", text: JSON.stringify({ id, status, output, error }) },
      ],
    };
  }
  const [file] = await visibleFiles(actor, projectId, [id]);
  if (!file) throw notFound("resource");
  if (file.size > settings().limits.payloadBytes) {
    const message = `"${file.name}" is too large to send over MCP. GET /api/v1/files/${id}/content has it.`;
    throw new RequestError(413, "limit_exceeded", message);
  }
  return {
    contents: [{ uri, mimeType: file.media_type, blob: (await fileBytes(id)).toString("base64") }],
  };
}
