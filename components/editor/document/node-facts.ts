// What its kind says of one node of a draft.
import { kindOf } from "@/components/node-kinds";
import type { NodeKind } from "@/lib/core/node-definition";
import { fieldNames, originOf } from "@/lib/core/shape";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { DocumentEdge, DocumentNode } from "@/lib/core/workflow/document";

export function roleOf(node: DocumentNode | undefined): NodeKind["role"] {
  return node && kindOf(node.type).role;
}

/** An End, and not a Fail. */
export function givesOutput(node: DocumentNode): boolean {
  return roleOf(node) === "end" && !kindOf(node.type).alwaysFails;
}

/** The ways out of a node: its branches, or null for the single way of a node that has none. */
export function outletsOf(node: DocumentNode): (string | null)[] {
  const { branches } = kindOf(node.type);
  return branches ? [...new Set(branches(configOf(node)))] : [null];
}

/** The way out of `source` that an edge of its own takes. */
export function outletOf(
  source: { type: string } | undefined,
  { branch }: DocumentEdge,
): string | null {
  return branch ?? (source && kindOf(source.type).defaultBranch) ?? null;
}

/** Whether it may be retried, and have an error branch. */
export function canFail(node: DocumentNode): boolean {
  return roleOf(node) === undefined;
}

/** The fields of its output that are known before a run. */
export function outputFields(node: DocumentNode): string[] {
  return fieldNames(kindOf(node.type).output(configOf(node))) ?? [];
}

export function passesPrevious(node: DocumentNode): boolean {
  return originOf(kindOf(node.type).output(configOf(node))) === "previous";
}
