import { RequestError } from "@/lib/core/errors";
import { listOf, objectOf, own, type JsonObject } from "@/lib/core/json";
import type { NodeDefinition } from "@/lib/core/node-definition";
import { fieldNames } from "@/lib/core/shape";
import { nodeSchema, outlineSchema } from "@/lib/core/workflow/document";
import { testSchema } from "@/lib/core/workflow/tests";
import { triggerSchema } from "@/lib/core/workflow/triggers";
import { jsonSchemaOf } from "@/lib/features/transfer/document-schema";
import { definitions } from "@/lib/nodes/definitions";
import { listTemplates } from "@/lib/projects/templates";

const PARTS = {
  document: outlineSchema,
  node: nodeSchema,
  trigger: triggerSchema,
  test: testSchema,
};

/** What `readSchemas` can be asked for. */
export const SCHEMA_LIST = [
  ...Object.entries(definitions).map(([type, { summary }]) => `${type}: ${summary}`),
  `${Object.keys(PARTS).join(", ")}: The other parts of a workflow.`,
].join("\n");

/** Each node type comes with a sample from the templates, which shows what a schema cannot. */
export async function readSchemas(names: string[]): Promise<object> {
  const samples = (await listTemplates()).flatMap(({ document }) => listOf(document.nodes));
  return Object.fromEntries(names.map((name) => [name, schemaOf(name, samples.map(objectOf))]));
}

function schemaOf(name: string, samples: JsonObject[]): object {
  const part = own(PARTS, name);
  if (part) return jsonSchemaOf(part);
  const definition = own<NodeDefinition>(definitions, name);
  if (!definition) {
    const known = Object.keys({ ...definitions, ...PARTS }).join(", ");
    throw new RequestError(404, "not_found", `There is no "${name}". There are: ${known}.`);
  }
  const sample = samples.find(({ type, config }) => type === name && config);
  const config = objectOf(sample?.config ?? definition.initialConfig);
  return {
    config_schema: jsonSchemaOf(definition.config),
    sample: {
      config,
      outputs: fieldNames(definition.output(config)) ?? undefined,
      branches: definition.branches?.(config),
    },
  };
}
