import { AUTHOR_KIND, AUTHOR_TYPE } from "@/lib/core/author-kind";
import { own } from "@/lib/core/json";
import { PALETTE_GROUPS, UNKNOWN_KIND, type NodeKind } from "@/lib/core/node-definition";

// Not from the registry of definitions, which would bring every validator into the page.
const modules = import.meta.glob<{ kind: NodeKind }>("../lib/nodes/*/kind.ts", { eager: true });

function typeAt(path: string): string {
  return (path.split("/").at(-2) ?? "").replaceAll("-", "_");
}

function byPlace({ palette: one }: NodeKind, { palette: other }: NodeKind): number {
  const groups = PALETTE_GROUPS.indexOf(one.group) - PALETTE_GROUPS.indexOf(other.group);
  return groups || one.place - other.place;
}

/** By type, in the order of the palette. */
export const NODE_KINDS: Record<string, NodeKind> = Object.fromEntries(
  Object.entries(modules)
    .sort(([, one], [, other]) => byPlace(one.kind, other.kind))
    .map(([path, { kind }]) => [typeAt(path), kind]),
);

export function kindOf(type: string): NodeKind {
  if (type === AUTHOR_TYPE) return AUTHOR_KIND;
  return own(NODE_KINDS, type) ?? { ...UNKNOWN_KIND, label: type };
}
