import { nodeLook } from "@/components/ui/node-icon";
import type { DocumentNode } from "@/lib/core/workflow/document";
import { configOf } from "./drawable";
import { kindOf } from "./node-kinds";
import { textOf } from "./values";

export function nodeName(node: DocumentNode): string {
  return textOf(configOf(node).name).trim() || defaultName(node);
}

/** An id that was made for the node reads as its type (`set-2` is "Set 2"); a chosen one as itself. */
export function defaultName({ id, type }: DocumentNode): string {
  const { idBase } = kindOf(type);
  const suffix = id.startsWith(idBase) ? id.slice(idBase.length) : null;
  if (suffix === null || !/^(-\d+)?$/.test(suffix)) return id;
  return nodeLook(type).label + suffix.replace("-", " ");
}
