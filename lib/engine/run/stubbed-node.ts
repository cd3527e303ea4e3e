import type { Json } from "@/lib/core/json";
import type { NodeContext } from "@/lib/core/node-context";
import { referenceFields } from "@/lib/core/workflow/config-fields";
import type { GraphNode } from "@/lib/core/workflow/graph";
import { readableReferences } from "@/lib/core/workflow/reference";

/** Does what a test's stubbed node does before its effect, so that a broken reference fails as it would for real. */
export async function prepareStubbed(
  { config, definition }: GraphNode,
  context: NodeContext,
  execute: (context: NodeContext) => Promise<unknown>,
): Promise<void> {
  const fields = referenceFields(config as Json, definition).filter(
    ({ text, ownRoots }) => text.trim() && ownRoots.length === 0,
  );
  const references = fields.flatMap(({ text, bare }) => readableReferences(text, bare));
  // A test has no delivery to read.
  if (references.some(({ root }) => root === "trigger")) return;
  if (definition.call) {
    await execute({ ...context, call: async () => ({ output: null }) });
    return;
  }
  for (const { text, bare, isSource } of fields) {
    if (!bare) context.scope.value(text);
    // An agent does without an attachment that is not there.
    else if (isSource || !definition.agent) context.scope.read(text);
  }
}
