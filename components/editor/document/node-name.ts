import { kindOf } from "@/components/node-kinds";
import { textOf } from "@/lib/core/json";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { DocumentNode } from "@/lib/core/workflow/document";

export function nodeName(node: DocumentNode): string {
  return textOf(configOf(node).name).trim() || defaultName(node);
}

/** An id that was made for the node reads as its type (`set-2` is "Set 2"); a chosen one as itself. */
export function defaultName({ id, type }: DocumentNode): string {
  const { idBase } = kindOf(type);
  const suffix = id.startsWith(idBase) ? id.slice(idBase.length) : null;
  if (suffix === null || !/^(-\d+)?$/.test(suffix)) return id;
  return kindOf(type).label + suffix.replace("-", " ");
}
