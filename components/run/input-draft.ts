import { type Json, type JsonObject, own, objectOf } from "@/lib/core/json";
import { exactNumber, tryJson } from "@/lib/core/json-text";
import { requiredFields, typesOf } from "@/lib/core/workflow/input-schema";

type FieldKind = "text" | "number" | "boolean" | "choice" | "file" | "object" | "list" | "json";

/** Text as it was typed beside what it means, so that "1." is not rewritten under the cursor. */
export class Typed {
  constructor(
    readonly text: string,
    readonly value: Json,
  ) {}
}

/** An input while it is being filled in. */
export type Draft = Json | Typed | undefined | Draft[] | DraftObject;

interface DraftObject {
  [name: string]: Draft;
}

interface Property {
  name: string;
  schema: JsonObject;
  required: boolean;
}

export function kindOf(schema: JsonObject): FieldKind {
  if (Array.isArray(schema.enum)) return "choice";
  const types = typesOf(schema).filter((type) => type !== "null");
  switch (types.length === 1 ? types[0] : undefined) {
    case "string":
      return "text";
    case "number":
    case "integer":
      return "number";
    case "boolean":
      return "boolean";
    case "file":
    case "image":
      return "file";
    case "array":
      return "list";
    default:
      return propertiesOf(schema).length > 0 ? "object" : "json";
  }
}

export function propertiesOf(schema: JsonObject): Property[] {
  const required = new Set(requiredFields(schema));
  return Object.entries(objectOf(schema.properties)).map(([name, property]) => ({
    name,
    schema: objectOf(property),
    required: required.has(name),
  }));
}

export function asDraftObject(draft: Draft): DraftObject {
  const isObject = typeof draft === "object" && draft !== null;
  return isObject && !Array.isArray(draft) && !(draft instanceof Typed) ? draft : {};
}

/** `employee_id` and `employeeId` both read as "Employee id". */
export function labelOf({ name, schema }: Property): string {
  if (typeof schema.title === "string" && schema.title) return schema.title;
  const words = name
    .replace(/(?<=[a-z])[A-Z](?![A-Z])/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/[_-]+/g, " ")
    .trim();
  return words ? words.charAt(0).toUpperCase() + words.slice(1) : JSON.stringify(name);
}

/** The defaults. An optional group stays empty, or it could never be left out. */
export function initialDraft(schema: JsonObject, required = true): Draft {
  if (schema.default !== undefined) return schema.default;
  if (!required) return undefined;
  const kind = kindOf(schema);
  if (kind === "boolean") return false;
  if (kind !== "object") return undefined;
  return Object.fromEntries(
    propertiesOf(schema).map((field) => [field.name, initialDraft(field.schema, field.required)]),
  );
}

/** Text that is not JSON stays text, and the server then says what the field should have been. */
export function readTyped(text: string): Typed | undefined {
  if (text === "") return undefined;
  const value = tryJson(text);
  return new Typed(text, value === undefined ? text : value);
}

export function readNumber(text: string): Typed | undefined {
  return text === "" ? undefined : new Typed(text, exactNumber(text));
}

export function textOf(draft: Draft): string {
  if (draft instanceof Typed) return draft.text;
  if (draft === undefined || draft === null) return "";
  return typeof draft === "string" ? draft : JSON.stringify(draft);
}

/** What the form sends. Fields left empty are left out. */
export function toInput(schema: JsonObject, draft: Draft): JsonObject {
  const properties = propertiesOf(schema);
  const known = new Set(properties.map(({ name }) => name));
  const drafts = asDraftObject(draft);
  const entries = [
    ...properties.map((field) => [
      field.name,
      toValue(field.schema, own(drafts, field.name), field.required),
    ]),
    ...Object.entries(drafts).filter(([name]) => !known.has(name)),
  ];
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as JsonObject;
}

function toValue(schema: JsonObject, draft: Draft, required: boolean): Json | undefined {
  if (draft instanceof Typed) return draft.value;
  const kind = kindOf(schema);
  if (kind === "list" && (draft === undefined || Array.isArray(draft))) {
    // An empty item keeps its place, so that the paths of problems still point at the right rows.
    const items = draft?.map((item) => toValue(objectOf(schema.items), item, true) ?? null);
    return items ?? (required ? [] : undefined);
  }
  if (kind === "object" && (draft === undefined || draft === asDraftObject(draft))) {
    const value = toInput(schema, draft);
    return required || hasContent(draft) ? value : undefined;
  }
  return kind === "boolean" && required && draft === undefined
    ? false
    : (draft as Json | undefined);
}

function hasContent(draft: Draft): boolean {
  if (draft !== asDraftObject(draft)) return draft !== undefined;
  return Object.values(asDraftObject(draft)).some(hasContent);
}

export function childPath(path: string, key: string | number): string {
  return path ? `${path}.${key}` : String(key);
}

/** The path of every field that the form draws, each of which can show a problem. */
export function fieldPaths(schema: JsonObject, draft: Draft, path = ""): string[] {
  const kind = kindOf(schema);
  if (kind === "object") {
    return propertiesOf(schema).flatMap(({ name, schema: field }) => {
      const fieldPath = childPath(path, name);
      return [fieldPath, ...fieldPaths(field, own(asDraftObject(draft), name), fieldPath)];
    });
  }
  if (kind !== "list" || !Array.isArray(draft)) return [];
  return draft.flatMap((item, index) => {
    const itemPath = childPath(path, index);
    return [itemPath, ...fieldPaths(objectOf(schema.items), item, itemPath)];
  });
}
