import { isQueryTool, QUERY_PREFIX } from "@/lib/ai/agent/attachments/wording";
import { unfence } from "@/lib/core/fence";
import { abridged, cutText, isJsonObject, type Json } from "@/lib/core/json";
import type { ToolCall, ToolMessage, ToolSpec } from "@/lib/core/model";
import { describeValue, escapeText, inline } from "./markdown";
import type { Parameter } from "./parameters";
import type { Gap, Plan } from "./plan";
import { describeRows } from "./rows";
import { titleOf } from "./tool-profile";

export interface Exchange {
  call: ToolCall;
  result: ToolMessage;
}

const LONGEST_QUOTE = 120;
const LONGEST_RAW_RESULT = 2000;
const MOST_LISTED = 10;

const CANNOT_ADAPT = "Adapting an answer to that takes a language model.";
const WITHOUT_TOOLS =
  "I can only match a request to published workflows and call them, and this step offers me " +
  "none. Answering in words of my own takes a language model.";

/** The final answer: what came back, what was left undone, and `label`, which says who wrote it. */
export function writeAnswer(
  exchanges: Exchange[],
  plan: Plan,
  tools: ToolSpec[],
  label: string,
): string {
  const blocks = exchanges.flatMap((exchange) => [
    `**${headingOf(exchange, exchanges)}**`,
    ...describeResult(exchange, label),
  ]);
  blocks.push(...plan.remarks);
  const noted = plan.noted.slice(0, MOST_LISTED).map((text) => `“${short(text)}”`);
  if (noted.length > 0) blocks.push(`Noted: ${noted.join(", ")}. ${CANNOT_ADAPT}`);
  const isSettled =
    exchanges.length + plan.remarks.length > 0 || (noted.length > 0 && plan.gaps.length === 0);
  if (tools.length > 0) blocks.push(...describeGaps(plan, tools, isSettled));
  else if (!isSettled) blocks.push(WITHOUT_TOOLS);
  return [...blocks, label].join("\n\n");
}

/** Two calls of one tool are told apart by their arguments. */
function headingOf({ call }: Exchange, all: Exchange[]): string {
  if (isQueryTool(call.name))
    return `From the table ${inline(call.name.slice(QUERY_PREFIX.length))}`;
  const title = inline(titleOf(call.name));
  const isRepeated = all.some((other) => other.call !== call && other.call.name === call.name);
  const values = Object.values(call.arguments).filter((value) => typeof value !== "object");
  return isRepeated && values.length > 0 ? `${title} (${short(values.join(", "))})` : title;
}

function describeResult({ call, result: { content, failed } }: Exchange, label: string): string[] {
  const text = unfence(content) ?? content;
  const value = parseResult(text, label);
  if (failed) return [`This did not work: ${inline(errorText(value) ?? text)}`];
  const rows = isQueryTool(call.name) && describeRows(value);
  if (rows) return rows;
  if (value !== undefined) return describeValue(value);
  const shown = escapeText(cutText(text, LONGEST_RAW_RESULT));
  if (text.length <= LONGEST_RAW_RESULT) return [shown];
  return [`${shown}…`, "The result is too long to write out. The Debugger has all of it."];
}

/** A child that used the planner ends its own answer with the label, which need not show twice. */
function parseResult(text: string, label: string): Json | undefined {
  try {
    return JSON.parse(text.replaceAll(JSON.stringify(`\n\n${label}`).slice(1, -1), ""));
  } catch {
    return undefined;
  }
}

function errorText(value: Json | undefined): string | undefined {
  const error = isJsonObject(value) ? value.error : undefined;
  const message = isJsonObject(error) ? error.message : error;
  return typeof message === "string" ? message : undefined;
}

function describeGaps({ gaps, cut }: Plan, tools: ToolSpec[], isSettled: boolean): string[] {
  const blocks = gaps.slice(0, MOST_LISTED).map(describeGap);
  if (gaps.length > MOST_LISTED)
    blocks.push(`I left ${gaps.length - MOST_LISTED} more parts undone.`);
  if (cut) blocks.push("The request is long, and I looked for things to do only at its start.");
  const isLost = !isSettled && gaps.every((gap) => gap.kind === "unmatched");
  if (!isLost) return blocks;
  const lines = tools
    .slice(0, MOST_LISTED)
    .map(({ name, description }) => `- **${inline(titleOf(name))}**: ${short(description)}`);
  if (tools.length > MOST_LISTED) lines.push(`- and ${tools.length - MOST_LISTED} more`);
  return [...blocks, "Here is what I can call:", lines.join("\n")];
}

function describeGap(gap: Gap): string {
  const quote = `“${short(gap.text)}”`;
  if (gap.kind === "unmatched") return `I found no workflow for ${quote}.`;
  if (gap.kind === "unused") {
    return `I could not pass ${quote} to **${inline(titleOf(gap.tool))}**, so its result ignores that.`;
  }
  if (gap.kind === "ambiguous") {
    const titles = gap.tools.map((name) => `**${inline(titleOf(name))}**`).join(" and ");
    return `${quote} fits ${titles} equally well, so I called nothing for it. Name the one you mean.`;
  }
  if (gap.missing.some(({ kind }) => kind === "file")) {
    return `${quote} looks like a job for **${inline(titleOf(gap.tool))}**, which needs a file. Attach one, and ask again.`;
  }
  const names = gap.missing.map(describeParameter).join(", ");
  const example = gap.missing.map(({ name }) => `${inline(name)}: …`).join(", ");
  return (
    `${quote} looks like a job for **${inline(titleOf(gap.tool))}**, but I could not find ` +
    `a value for ${names}. Ask again, and add “${example}”.`
  );
}

function describeParameter({ name, choices }: Parameter): string {
  const options = choices.slice(0, MOST_LISTED).map(String).join(", ");
  return options ? `${inline(name)} (such as ${inline(options)})` : inline(name);
}

function short(text: string): string {
  return inline(abridged(text, LONGEST_QUOTE));
}
