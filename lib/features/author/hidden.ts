// A document names its credentials, but a builder may have typed a secret into it, or into a variable.
import { isDeepStrictEqual } from "node:util";
import { RequestError } from "@/lib/core/errors";
import { isJsonObject, listOf, objectOf, own, type Json, type JsonObject } from "@/lib/core/json";
import { holdsMask, MASK, maskSecrets } from "@/lib/features/testing/secrets";
import { loadVariables } from "@/lib/projects/variables";

/** The name of a credential, and a reference to a secret, are none themselves. */
function isHarmless(text: string, key: string): boolean {
  return key === "credential" || /^(?:\w+ )?\{\{[^{}"']*\}\}$/.test(text);
}

/** The value without what looks like a secret, there or in the draft or the project's variables. */
export async function hide<Value>(
  value: Value,
  { projectId, draft }: { projectId: string; draft: JsonObject },
): Promise<Value> {
  const variables = await loadVariables(projectId, "all");
  return maskSecrets({ draft, variables, value }, isHarmless).value;
}

type Part = Json | undefined;

/** Puts the secrets of `real` back where `edited` has left `shown` as it was. They can go nowhere else. */
export function reveal(edited: Json, shown: Part, real: Part, path = ""): Json {
  if (!holdsMask(edited)) return edited;
  if (real !== undefined && isDeepStrictEqual(edited, shown)) return real;
  if (Array.isArray(edited)) {
    const [before, original] = [listOf(shown), listOf(real)];
    const places = new Map(before.map((item, at) => [identityOf(item) ?? at, at]));
    return edited.map((item, index) => {
      const identity = identityOf(item) ?? index;
      const at = places.get(identity) ?? -1;
      return reveal(item, before[at], original[at], `${path}.${identity}`);
    });
  }
  if (!isJsonObject(edited)) {
    const message = `Nothing was changed: ${path.slice(1)} holds ${MASK}, which hides a secret. Leave such a text exactly as it is, or replace all of it.`;
    throw new RequestError(422, "hidden_value", message);
  }
  return Object.fromEntries(
    Object.entries(edited).map(([key, item]) => [
      key,
      reveal(item, own(objectOf(shown), key), own(objectOf(real), key), `${path}.${key}`),
    ]),
  );
}

function identityOf(item: Json): string | undefined {
  const { id, name } = objectOf(item);
  return [id, name].find((it) => typeof it === "string");
}

/** A document as a model reads it. Where its nodes lie says nothing. */
export function withoutPositions(draft: JsonObject): JsonObject {
  if (!Array.isArray(draft.nodes)) return draft;
  const unplaced = ({ position: _placed, ...rest }: JsonObject): JsonObject => rest;
  return { ...draft, nodes: draft.nodes.map((it) => (isJsonObject(it) ? unplaced(it) : it)) };
}
