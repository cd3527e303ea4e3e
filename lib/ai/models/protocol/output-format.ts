import type { JsonObject } from "@/lib/core/json";
import type { ModelRequest } from "@/lib/core/model";
import type { StructuredOutputMode } from "@/lib/projects/connection-schema";
import type { Adaptation } from "./adaptations";
import { strictSchema } from "./strict-schema";
import { isAnchored, legalName, rewrite } from "./tool-schemas";

export type OutputFormat =
  | { type: "json_schema"; name: string; schema: JsonObject; strict: boolean }
  | { type: "json_object" };

/** The firmest way of asking for the output that the connection has and the server has not refused. */
export function outputFormat(
  output: ModelRequest["output"],
  mode: StructuredOutputMode,
  adaptations: ReadonlySet<Adaptation>,
): OutputFormat | null {
  if (output?.schema.type !== "object") return null;
  if (mode === "none" || adaptations.has("no_output_format")) return null;
  if (mode === "json_object" || adaptations.has("no_output_schema")) return { type: "json_object" };
  const strict = adaptations.has("loose_output_schema") ? null : strictSchema(output.schema);
  return {
    type: "json_schema",
    name: legalName(output.name),
    schema: strict ?? rewrite(output.schema, isAnchored),
    strict: strict !== null,
  };
}
