import { invalid } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import type { JsonObject } from "@/lib/core/json";
import type { RunUser } from "@/lib/core/run";
import { fileFieldsOf } from "@/lib/core/workflow/file-fields";
import type { Actor } from "@/lib/platform/access/actor";
import { authorize } from "@/lib/platform/access/authorize";
import { visibleTo } from "./access";
import { findFiles } from "./find-files";
import { fileProblem, filesById, resolveInput, type ResolvedInput } from "./resolve-input";

const UNKNOWN =
  "is not a file that this run may have. Upload it to this project, for the same user, and send its id";

interface Given {
  schema: JsonObject;
  /** Validated. */
  input: JsonObject;
  attachmentIds: string[];
  /** Files that come with the run, as a test's do. */
  held?: FileValue[];
}

/** Those of the files that the caller may hand to a run: its user's or nobody's, and ones the caller may see. */
export async function givableFiles(
  actor: Actor,
  projectId: string,
  user: RunUser | null,
  ids: string[],
): Promise<FileValue[]> {
  if (ids.length === 0) return [];
  const role = await authorize(actor, projectId, "member");
  const owners = [{ userId: null }, ...(user ? [{ userKind: user.kind, userId: user.id }] : [])];
  return findFiles(ids, { projectId, OR: owners, AND: await visibleTo(actor, role) });
}

/** The files in the input and the attachments of a new run. Refuses any that it may not have. */
export async function resolveGivenFiles(
  actor: Actor,
  projectId: string,
  user: RunUser | null,
  { schema, input, attachmentIds, held = [] }: Given,
): Promise<ResolvedInput & { attachments: FileValue[] }> {
  const ids = [...attachmentIds, ...fileFieldsOf(schema, input).map(({ id }) => id)];
  if (ids.length === 0) return { input, fileIds: [], attachments: [] };

  const byId = filesById([...held, ...(await givableFiles(actor, projectId, user, ids))]);
  const resolved = resolveInput(schema, input, byId, UNKNOWN);
  const unknown = attachmentIds.flatMap((id, index) =>
    byId.has(id) ? [] : fileProblem("unknown_file", `attachments.${index}`, UNKNOWN),
  );
  if (!resolved.ok || unknown.length > 0) {
    const problems = [...(resolved.ok ? [] : resolved.problems), ...unknown];
    throw invalid("invalid_input", "The input is not valid", problems);
  }
  const attachments = [...new Set(attachmentIds)].flatMap((id) => byId.get(id) ?? []);
  return { ...resolved.value, attachments };
}
