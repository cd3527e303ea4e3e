// What a builder is shown of somebody else's run. Text is withheld unless its key is listed here,
// so a field that is added to a view later shows nothing until somebody has thought about it.
import { isJsonObject, own, type Json, type JsonObject } from "@/lib/core/json";

const WITHHELD = "[withheld]";

/** Their text comes from the product or from a workflow's document. */
const SHAPE_KEYS = new Set([
  ...["id", "project_id", "workflow_id", "execution_id", "root_id", "parent_id", "child_id"],
  ...["step_id", "parent_step_id", "node_id", "replay_of", "cause", "workflow_name"],
  ...["kind", "type", "status", "trigger", "purpose", "source", "branch", "rating"],
  ...["started_at", "finished_at", "cursor", "next_cursor"],
]);

/** Even the keys and the numbers inside these may be a person's. */
const EMPTIED: JsonObject = { input: {}, output: null, data: {}, citations: [] };

/** The parts of the product's own messages that have no room for a value. */
const PLAIN_PARTS = [
  /^The code failed(?: on line \d+)?(?:: (?:Type|Reference|Range|Syntax)Error\b)?/,
  /^The (?:run|agent|query) did not finish within (?:its )?[\d.]+ (?:minutes|s)\b/,
  /^This project has no (?:credential|model|workflow)\b/,
  /\banswered [1-5]\d\d\b/,
];

/** Any view of a run or of its parts, in the same form. A page's `data` must be passed on its own. */
export function withoutValues<View>(view: View): View {
  return withheld(view as Json, "") as View;
}

function withheld(value: Json, key: string): Json {
  if (Object.hasOwn(EMPTIED, key)) return own(EMPTIED, key) ?? null;
  if (typeof value === "string") return SHAPE_KEYS.has(key) ? value : WITHHELD;
  if (Array.isArray(value)) return value.map((item) => withheld(item, key));
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).map(([name, item]) => [name, withheld(item, name)]);
  return { ...(Object.fromEntries(entries) as JsonObject), ...keptOf(value, key) };
}

function keptOf(object: JsonObject, key: string): JsonObject {
  if (key === "error" || key === "warnings") return faultOf(object);
  if ("root_id" in object) return { values_withheld: true };
  return "child_id" in object && hasPlainName(object) ? { name: object.name ?? "" } : {};
}

/** A model may have made up the name of a call that was refused, and a query is named after a file. */
function hasPlainName({ kind, status }: JsonObject): boolean {
  return ["model", "try", "provider", "call", "mcp"].includes(String(kind)) && status !== "refused";
}

/** A message may quote a value, or a reply to one, in any wording. So it is written anew. */
function faultOf({ code = "", message, node_id }: JsonObject): JsonObject {
  const place = typeof node_id === "string" ? ` at "${node_id}"` : "";
  const part = PLAIN_PARTS.map((pattern) => pattern.exec(String(message))?.[0]).find(Boolean);
  const said = `${String(code)}${place}${part ? ` (${part})` : ""}`;
  return { code, message: `${said}. The full text is withheld, as it may quote a value.` };
}
