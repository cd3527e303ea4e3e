export interface ChatMessage {
  role: string;
  content: string | null;
  tool_calls?: { id: string; type: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
  [field: string]: unknown;
}

export interface OutputSchema {
  name: string;
  schema: Record<string, unknown>;
  strict?: boolean;
}

export interface ChatBody {
  model: string;
  messages: ChatMessage[];
  tools?: {
    type: string;
    function: { name: string; description?: string; parameters?: Record<string, unknown> };
  }[];
  response_format?: { type: string; json_schema?: OutputSchema };
  stream_options?: { include_usage?: boolean };
  [field: string]: unknown;
}

const TOOL_NAME = /^[\w-]{1,64}$/;
const ROLES = ["system", "developer", "user", "assistant", "tool"];

/** Why one real server or another would answer this request with a 400, or null. */
export function refusalOf(body: ChatBody): string | null {
  if (!body.model) return "'model' is required.";
  if (!Array.isArray(body.messages) || !body.messages[0]) return "'messages' is required.";
  return toolsRefusal(body) ?? formatRefusal(body) ?? historyRefusal(body.messages);
}

function formatRefusal({ response_format: format, messages }: ChatBody): string | null {
  if (format?.type === "json_object" && !/json/i.test(JSON.stringify(messages))) {
    return "'messages' must contain the word 'json' to use a 'response_format' of 'json_object'.";
  }
  if (format?.type !== "json_schema") return null;
  if (!format.json_schema) return "'response_format.json_schema' is required.";
  const { name, schema, strict } = format.json_schema;
  if (!TOOL_NAME.test(name)) return `Invalid name '${name}' for response_format.`;
  const valid = schema.type === "object" && !hasUnanchoredPattern(schema);
  return valid && (!strict || isStrict(schema)) ? null : "Invalid schema for response_format.";
}

function isStrict(schema: Record<string, unknown>): boolean {
  const { type, anyOf, items, properties = {}, required = [], additionalProperties } = schema;
  if (Array.isArray(anyOf)) return anyOf.every(isStrict);
  const types = [type].flat();
  if (!type || "default" in schema) return false;
  if (types.includes("array")) return isStrict({ ...(items as object) });
  if (!types.includes("object")) return true;
  return (
    additionalProperties === false &&
    Object.entries(properties as object).every(
      ([name, property]) => (required as string[]).includes(name) && isStrict(property),
    )
  );
}

function toolsRefusal({ tools, ...body }: ChatBody): string | null {
  if (!tools) {
    const stray = ["tool_choice", "parallel_tool_calls"].find((field) => field in body);
    return stray ? `'${stray}' is only allowed when 'tools' are specified.` : null;
  }
  if (tools.length === 0 || tools.length > 128) return "'tools' must hold 1 to 128 items.";
  const seen = new Set<string>();
  for (const { name, description = "", parameters } of tools.map((tool) => tool.function)) {
    if (!TOOL_NAME.test(name)) return `Invalid tool name '${name}'.`;
    if (seen.has(name)) return `Two tools are named '${name}'.`;
    if (description.length > 1024) return `The description of '${name}' is too long.`;
    if (parameters && parameters.type !== "object") return `'${name}' must take an object.`;
    if (hasUnanchoredPattern(parameters)) return "Pattern must start with '^' and end with '$'";
    seen.add(name);
  }
  return null;
}

function hasUnanchoredPattern(schema: unknown): boolean {
  if (typeof schema !== "object" || schema === null) return false;
  return Object.entries(schema).some(([key, value]) =>
    key === "pattern" && typeof value === "string"
      ? !/^\^.*\$$/s.test(value)
      : hasUnanchoredPattern(value),
  );
}

function historyRefusal(messages: ChatMessage[]): string | null {
  const used = new Set<string>();
  const unanswered = new Set<string>();
  for (const { role, content, tool_calls: calls, tool_call_id: answered = "" } of messages) {
    if (!ROLES.includes(role)) return `Unknown role '${role}'.`;
    if (role !== "tool" && unanswered.size > 0) break;
    if (role === "tool" && !unanswered.delete(answered)) {
      return `The 'tool' message for '${answered}' answers no preceding call.`;
    }
    if (calls?.length === 0) return "'tool_calls' must not be empty.";
    if (!calls && typeof content !== "string" && !Array.isArray(content)) {
      return `A '${role}' message needs content.`;
    }
    for (const { id, function: called } of calls ?? []) {
      if (!id || id.length > 40 || used.has(id)) return `Invalid or repeated call id '${id}'.`;
      if (!TOOL_NAME.test(called.name)) return `Invalid tool name '${called.name}' in history.`;
      if (!isObjectText(called.arguments)) return `The arguments of '${id}' are not a JSON object.`;
      used.add(id);
      unanswered.add(id);
    }
  }
  return unanswered.size > 0 ? `No 'tool' message answers: ${[...unanswered].join(", ")}.` : null;
}

function isObjectText(text: string): boolean {
  try {
    JSON.parse(text);
    return text.trimStart().startsWith("{");
  } catch {
    return false;
  }
}
