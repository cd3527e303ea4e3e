import type { Problem } from "../errors";
import { allows } from "./memory-keys";
import type { ReadNode } from "./read-nodes";
import type { Reference } from "./reference";
import { chainOf } from "./teams";

const TEAM_FIELDS = ["goal", "task", "memory"];

/** For a reference to `team`, or to the `previous` of a managed node, which is the same. */
export function teamFault(
  { root, path: [field, key], text }: Reference,
  node: ReadNode,
): Pick<Problem, "code" | "message"> | null {
  if (!node.manager) {
    const message = `"${text}" is only for a node that a Supervisor manages, and none manages "${node.id}".`;
    return { code: "unknown_reference", message };
  }
  if (field !== undefined && !TEAM_FIELDS.includes(String(field))) {
    const message = `"${text}" finds nothing: in a team, ${root} has ${TEAM_FIELDS.join(", ")}.`;
    return { code: "unknown_reference", message };
  }
  if (field !== "memory" || key === undefined) return null;
  const denier = chainOf(node).find(({ access }) => !allows(access.read, String(key)));
  if (!denier) return null;
  const message = `"${text}" reads "${key}", which the read_keys of "${denier.id}" do not allow.`;
  return { code: "read_denied", message };
}
