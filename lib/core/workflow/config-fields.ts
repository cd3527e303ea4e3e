import { isJsonObject, objectOf, own, type Json } from "../json";
import type { ConfigPath, NodeKind } from "../node-definition";
import { readableReferences, type Reference } from "./reference";

/** One place in a config that holds text. */
export interface TextField {
  /** Dotted, from the config. */
  path: string;
  text: string;
  replace: (text: string) => void;
}

export interface ReferenceField extends TextField {
  bare: boolean;
  /** It must name a Start field or a known output. */
  isSource: boolean;
  /** The roots that the node fills in itself, such as a For Each's `item`. */
  ownRoots: string[];
}

/** Every text at or below `path`. Works on a config of any shape, valid or not. */
export function textFields(config: Json, path: ConfigPath): TextField[] {
  const fields: TextField[] = [];

  function visit(holder: Json, [wanted, ...rest]: string[], trail: string[]): void {
    if (!Array.isArray(holder) && !isJsonObject(holder)) return;
    const children = holder as Record<string, Json>;
    const keys = wanted === undefined || wanted === "*" ? Object.keys(children) : [wanted];
    for (const key of keys) {
      const child = own(children, key) ?? null;
      if (typeof child !== "string") visit(child, rest, [...trail, key]);
      else if (rest.length === 0) {
        const replace = (text: string): void => void (children[key] = text);
        fields.push({ path: [...trail, key].join("."), text: child, replace });
      }
    }
  }

  visit(config, path.split("."), []);
  return fields;
}

/** The references of a field that read the run's values. None while it has a syntax error. */
export function outerReferences(
  field: Pick<ReferenceField, "text" | "bare" | "ownRoots">,
): Reference[] {
  return readableReferences(field.text, field.bare).filter(
    ({ root }) => !field.ownRoots.includes(root),
  );
}

/** Every text of a node's config that may hold references. */
export function referenceFields(
  config: Json,
  kind: Pick<NodeKind, "templates" | "references" | "sources" | "ownRoots">,
): ReferenceField[] {
  const find = (
    paths: ConfigPath[] | undefined,
    bare: boolean,
    isSource = false,
  ): ReferenceField[] =>
    (paths ?? []).flatMap((path) =>
      textFields(config, path).map((field) => ({
        ...field,
        bare,
        isSource,
        ownRoots: kind.ownRoots?.path === path ? kind.ownRoots.names : [],
      })),
    );
  return [
    ...find(kind.templates, false),
    ...find(kind.references, true),
    ...find(kind.sources, true, true),
  ];
}

/** The same for the `repeat` of a node or of its config. Their paths start with `repeat`. */
export function repeatFields(holder: { repeat?: unknown }): ReferenceField[] {
  if (!holder.repeat) return [];
  const isRule = isJsonObject(objectOf(holder.repeat).until);
  return referenceFields(
    { repeat: holder.repeat as Json },
    { references: [`repeat.until${isRule ? ".left" : ""}`], templates: ["repeat.until.right"] },
  );
}
