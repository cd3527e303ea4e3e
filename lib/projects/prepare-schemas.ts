import { listOf, objectOf, type JsonObject } from "@/lib/core/json";
import { mapSchema } from "@/lib/core/workflow/input-schema";
import { compilePattern, withPatterns, type Pattern } from "@/lib/core/workflow/pattern";
import { inputSchemaFault } from "@/lib/core/workflow/validate-input";
import { givingWay } from "@/lib/platform/give-way";

/**
 * Compiles the document's patterned schemas a little at a time. An analysis, which cannot pause,
 * then finds their checks ready. It is also left to the analysis to report their faults.
 */
export async function prepareSchemas({ nodes }: JsonObject): Promise<void> {
  const steps = listOf(nodes)
    .map((node) => objectOf(objectOf(node).config))
    .flatMap(({ input_schema, form }) => [input_schema, form])
    .flatMap((schema) => (schema ? stepsFor(objectOf(schema)) : []));
  // The last step is followed by a pause too, if it took long.
  for await (const step of givingWay(steps)) step();
}

function stepsFor(schema: JsonObject): (() => void)[] {
  const sources = new Set<string>();
  mapSchema(schema, (part) => {
    if (typeof part.pattern === "string") sources.add(part.pattern);
    return part;
  });
  if (sources.size === 0) return [];
  const patterns = new Map<string, Pattern>();
  const compile = (source: string): void => {
    try {
      patterns.set(source, compilePattern(source));
    } catch {
      // Compiling the schema meets the same fault.
    }
  };
  return [
    ...[...sources].map((source) => () => compile(source)),
    () => withPatterns(patterns, () => inputSchemaFault(schema)),
  ];
}
