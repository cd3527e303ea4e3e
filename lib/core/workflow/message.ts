// How a text becomes a workflow's input, and its output an answer. Browser-safe.
import { isJsonObject, own, type Json, type JsonObject } from "../json";
import { outlineOf } from "./input-outline";
import { childSchema, isFileField, requiredFields, typesOf } from "./input-schema";

/** Where a message and its files go in a workflow's input. */
export interface MessageForm {
  field: string;
  /** The required ones. */
  fileFields: { name: string; isList: boolean; isImage: boolean }[];
  examples: string[];
}

/** Null if the input cannot be made from one text and some files. */
export function messageFormOf(inputSchema: JsonObject): MessageForm | null {
  const schema = outlineOf(inputSchema);
  const fieldOf = (name: string): JsonObject => childSchema(schema, name) ?? {};
  const fileOf = (name: string): JsonObject => childSchema(fieldOf(name), 0) ?? fieldOf(name);
  const isText = (name: string): boolean =>
    typesOf(fieldOf(name)).includes("string") && !fieldOf(name).enum;

  const required = requiredFields(schema);
  const files = required.filter((name) => isFileField(fileOf(name)));
  const [field = "message", ...others] = required.filter((name) => !files.includes(name));
  if (others.length > 0 || !isText(field)) return null;
  return {
    field,
    fileFields: files.map((name) => ({
      name,
      isList: !isFileField(fieldOf(name)),
      isImage: !typesOf(fileOf(name)).includes("file"),
    })),
    examples: [fieldOf(field).examples ?? []].flat().filter((it) => typeof it === "string"),
  };
}

/** The files go to the fields in order. A field that none fits is left out. */
export function inputFrom(
  { field, fileFields }: MessageForm,
  message: string,
  files: { id: string; media_type: string }[],
): JsonObject {
  const entries: [string, Json][] = [[field, message]];
  let left = files;
  // The choosiest first, so that a field that takes anything does not take what they need.
  const rank = (it: (typeof fileFields)[number]): number => 2 * +it.isList - +it.isImage;
  for (const { name, isList, isImage } of [...fileFields].sort((a, b) => rank(a) - rank(b))) {
    const fitting = left.filter((file) => !isImage || file.media_type.startsWith("image/"));
    const [first] = fitting;
    if (!first) continue;
    entries.push([name, isList ? fitting.map((file) => file.id) : first.id]);
    left = left.filter((file) => (isList ? !fitting.includes(file) : file !== first));
  }
  return Object.fromEntries(entries);
}

/** What to tell somebody whose message left a file field empty. Null if it left none. */
export function missingFile({ fileFields }: MessageForm, input: JsonObject): string | null {
  const missing = fileFields.find(({ name }) => !Object.hasOwn(input, name));
  if (!missing) return null;
  return `This workflow needs ${missing.isImage ? "an image" : "a file"} for "${missing.name}". Attach one to the message.`;
}

/** What was said, given the input that it became. */
export function messageIn(form: MessageForm | null, input: JsonObject): string {
  const message = own(input, form?.field ?? "message");
  return typeof message === "string" ? message : JSON.stringify(input);
}

/** A run's output as Markdown. */
export function answerFrom(output: Json): string {
  if (!isJsonObject(output)) return readable(output);
  if (typeof output.response === "string") return output.response;
  const entries = Object.entries(output);
  const only = entries.length === 1 ? entries[0]?.[1] : undefined;
  if (typeof only === "string") return only;
  return entries
    .map(([name, value]) => {
      const text = readable(value);
      return `**${name.replace(/[\\*`[\]<]/g, "\\$&")}:**${text.includes("\n") ? "\n\n" : " "}${text}`;
    })
    .join("\n\n");
}

function readable(value: Json): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (Array.isArray(value) && value.length > 1 && value.every((it) => typeof it !== "object"))
    return value.map((item) => `- ${String(item).replaceAll("\n", "\n  ")}`).join("\n");
  // No line of JSON starts with a backtick, so nothing in it can close the fence.
  return `\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\``;
}
