import type { Problem } from "@/lib/core/errors";
import { objectOf, own, type Json } from "@/lib/core/json";

const KEY_WORDS: Record<string, string> = {
  access: "ways in",
  agent_id: "shared agent",
  backoff_seconds: "wait",
  base_url: "base URL",
  cron: "times",
  dedupe_header: "delivery header",
  disabled_capability_ids: "capabilities",
  input_fields: "inputs",
  input_schema: "input fields",
  item_field: "field for each item",
  left: "value to test",
  llm_config_id: "model",
  managed_nodes: "team",
  max_chars: "character limit",
  max_cost: "cost limit",
  max_tokens: "token limit",
  memory_enabled: "built-in memory",
  op: "test",
  output_fields: "outputs",
  read_keys: "readable keys",
  result_from: "source of the result",
  retry: "retries",
  right: "value to compare with",
  save_as: "memory key",
  timeout_ms: "timeout",
  timezone: "time zone",
  tool_workflow_ids: "workflows to call",
  url: "URL",
  write_keys: "writable keys",
};

const TEST_PREFIX = /^The test ".*?": /s;

/** A key of a document or a config, as the forms call it. */
export function keyInWords(key: string): string {
  return own(KEY_WORDS, key) ?? key.replaceAll("_", " ");
}

/** The problem's message, with the dotted path that it may start with put into words. */
export function problemInWords({ code, message, path }: Problem): string {
  const inTest = code === "invalid_test" && TEST_PREFIX.exec(message)?.[0];
  if (inTest) return inTest + testProblemInWords({ message, path });
  return inWords(message, path.replace(/^config\./, ""));
}

/** The same without the name of its test, for where the test is on show. */
export function testProblemInWords({ message, path }: Pick<Problem, "message" | "path">): string {
  return inWords(message.replace(TEST_PREFIX, ""), path.replace(/^tests\.\d+\.?/, ""));
}

function inWords(message: string, dotted: string): string {
  if (dotted === "" || !message.startsWith(`${dotted} `)) return message;
  const key = dotted.split(".").findLast((part) => !/^\d+$/.test(part)) ?? dotted;
  return `The ${keyInWords(key)}${message.slice(dotted.length)}`;
}

/** Whether `path` is the field's own, or that of something inside it. */
export function isWithin(path: string, field: string): boolean {
  return path === field || path.startsWith(`${field}.`);
}

/** Empty when the budget limits nothing. */
export function budgetInWords(budget: Json | undefined): string {
  const { max_tokens, max_cost } = objectOf(budget);
  const tokens = typeof max_tokens === "number" && `${max_tokens.toLocaleString("en")} tokens`;
  const cost = typeof max_cost === "number" && `a cost of ${max_cost}`;
  const limits = [tokens, cost].filter(Boolean).join(" and ");
  return limits && `Up to ${limits}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
