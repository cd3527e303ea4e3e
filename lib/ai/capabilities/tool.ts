import { cutText, type JsonObject } from "@/lib/core/json";
import type { ToolSpec } from "@/lib/core/model";
import { fileAsId, isFileField, mapSchema, requiredFields } from "@/lib/core/workflow/input-schema";

const MAX_NAME_LENGTH = 60;
export const MAX_DESCRIPTION_LENGTH = 1024;

const FILE_NOTE = "Pass the file_id of a file that you were given. Never make one up.";

/**
 * A legal, distinct tool name for each slug. They come in order of first publication, so a later
 * workflow never changes the name of an earlier one.
 */
export function toolNames(slugs: readonly string[], prefix = "uc_"): string[] {
  const taken = new Set<string>();
  const lastSuffix = new Map<string, number>();
  return slugs.map((slug) => {
    const base = `${prefix}${slug.replace(/[^\w-]/g, "_")}`.slice(0, MAX_NAME_LENGTH);
    let name = base;
    while (taken.has(name)) {
      const count = (lastSuffix.get(base) ?? 1) + 1;
      lastSuffix.set(base, count);
      name = `${base.slice(0, MAX_NAME_LENGTH - `_${count}`.length)}_${count}`;
    }
    taken.add(name);
    return name;
  });
}

export function toolOf(
  name: string,
  workflow: { name: string; description: string },
  inputSchema: JsonObject,
): ToolSpec {
  const description = workflow.description || `Run the '${workflow.name}' workflow.`;
  const parameters = mapSchema(inputSchema, forModel);
  return {
    name,
    description: cutText(description, MAX_DESCRIPTION_LENGTH),
    parameters: { type: "object", ...parameters, properties: parameters.properties ?? {} },
  };
}

function forModel(schema: JsonObject): JsonObject {
  if (Array.isArray(schema.required)) return { ...schema, required: requiredFields(schema) };
  if (!isFileField(schema)) return schema;
  const described = typeof schema.description === "string" ? `${schema.description} ` : "";
  return { ...fileAsId(schema), description: described + FILE_NOTE };
}
