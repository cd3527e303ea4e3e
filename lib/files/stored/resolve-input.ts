import type { Problem } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import type { JsonObject } from "@/lib/core/json";
import type { Checked } from "@/lib/core/parse";
import { mapFileFields } from "@/lib/core/workflow/file-fields";
import { isImage } from "../formats/formats";

const MAX_PROBLEMS = 50;

export interface ResolvedInput {
  input: JsonObject;
  fileIds: string[];
}

export function filesById(files: FileValue[]): Map<string, FileValue> {
  return new Map(files.map((file) => [file.id, file]));
}

export function fileProblem(code: string, path: string, fault: string): Problem {
  return { code, message: `${path} ${fault}.`, node_id: null, path };
}

/**
 * Puts the stored facts of each file in place of its id. `allowed` holds the files that the run may
 * have, and `whenUnknown` continues the name of a field that holds another.
 */
export function resolveInput(
  schema: JsonObject,
  given: JsonObject,
  allowed: ReadonlyMap<string, FileValue>,
  whenUnknown: string,
): Checked<ResolvedInput> {
  const problems: Problem[] = [];
  const fileIds: string[] = [];
  const input = mapFileFields(schema, given, ({ path, id, mustBeImage }) => {
    const file = allowed.get(id);
    if (!file) problems.push(fileProblem("unknown_file", path, whenUnknown));
    else if (mustBeImage && !isImage(file.media_type)) {
      const fault = `must be a PNG, JPEG, GIF or WebP image, and ${JSON.stringify(file.name)} is not`;
      problems.push(fileProblem("not_an_image", path, fault));
    }
    fileIds.push(id);
    return file ?? null;
  });
  if (problems.length > 0) return { ok: false, problems: problems.slice(0, MAX_PROBLEMS) };
  return { ok: true, value: { input, fileIds } };
}
