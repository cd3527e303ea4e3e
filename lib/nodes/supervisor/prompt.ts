import { asMessage, DATA_RULE } from "@/lib/ai/agent/prompt";
import type { Warning } from "@/lib/core/errors";
import { fence } from "@/lib/core/fence";
import { asText, cutText, type Json, type JsonObject } from "@/lib/core/json";
import type { Worker } from "@/lib/core/node-definition";
import type { Offer } from "./decision";
import { DONE, type Decision } from "./records";

/** In characters. Workers get the goal and the memory whole; these bound only what their manager reads. */
const LONGEST_GOAL = 20_000;
const LONGEST_VALUE = 8000;
const LONGEST_MEMORY = 24_000;
const LONGEST_REMARK = 1000;
const LONGEST_RECAPPED_TASK = 200;
const MOST_RECAPPED = 20;

/** Some servers ignore the schema that a request gives, so the words must do without it. */
export const REPLY_FORM = `Reply with one JSON object and nothing else: {"reasoning": why, in a sentence or two, "next_node": a worker's id or "${DONE}", "task": what that worker is to do, or "" when you are done}.`;

const ROLE = `# Your role

You manage a team and do none of its work. Each turn, pick one worker and give it a task. You will be told what came of it, and then you pick again. Pick ${DONE} once the goal is met, or when nobody can bring it closer. What you write never reaches the user: the answer is a worker's result.

A worker sees its task, the goal and its share of the team's memory, but not this conversation. Its result replaces what was under its key in the memory. After a failure, try another worker or another task.

${REPLY_FORM}`;

/** A decision that was carried out. */
export interface Round {
  decision: Decision;
  error: Warning | null;
  repeats: number;
}

export function systemPrompt(
  instructions: string,
  workers: Worker[],
  resultFrom: string | null,
): string {
  const lines = workers.map(
    ({ id, key, description }) =>
      `- ${id} (saves as ${key})${description && `: ${shortened(description, LONGEST_REMARK)}`}`,
  );
  const answer = resultFrom
    ? `the latest result of ${resultFrom}`
    : "the result of the last worker that succeeded";
  const team = `# Your team\n\n${lines.join("\n")}\n\nThe answer will be ${answer}.`;
  return paragraphs([instructions.trim(), ROLE, team, DATA_RULE]);
}

/** All that the model needs to go on, at a size that does not grow with the rounds. */
export function situation(goal: Json, memory: JsonObject, rounds: Round[]): string {
  const recent = rounds.slice(-MOST_RECAPPED).map(({ decision: { next_node, task }, error }) => {
    const outcome = error ? `failed: ${error.code}` : "succeeded";
    return JSON.stringify({ next_node, task: shortened(task, LONGEST_RECAPPED_TASK), outcome });
  });
  return paragraphs([
    `The goal:\n${fence("goal", shortened(asMessage(goal), LONGEST_GOAL))}`,
    recent.length > 0 &&
      `The latest ${recent.length} of your ${rounds.length} decisions:\n${fence("decisions", recent.join("\n"))}`,
    memoryBlock("The team's memory:", memory) || "The team's memory is empty.",
  ]);
}

export function report(
  { decision: { next_node }, error, repeats }: Round,
  changed: JsonObject,
): string {
  return paragraphs([
    error
      ? `${next_node} failed:\n${fence("error", `${error.code}: ${shortened(error.message, LONGEST_REMARK)}`)}`
      : `${next_node} succeeded.`,
    memoryBlock("New in the memory:", changed),
    repeats > 0 &&
      `${next_node} has now given the same result for the same task ${repeats + 1} times. Asking again will not help: change the task or the worker, or finish.`,
  ]);
}

export function question(left: number, { awaited }: Offer): string {
  const room =
    left === 1
      ? `This is your last decision: anything but ${DONE} ends in failure.`
      : `You have ${left} decisions left, ${DONE} included.`;
  const choice = awaited
    ? `You cannot pick ${DONE} until ${awaited} has given a result. Who is next?`
    : `Does the memory meet the goal? If so, pick ${DONE}. If not, pick a worker.`;
  return `${room} ${choice} Reply with the JSON object.`;
}

function memoryBlock(heading: string, memory: JsonObject): string {
  const entries = Object.entries(memory);
  if (entries.length === 0) return "";
  const share = Math.min(LONGEST_VALUE, Math.floor(LONGEST_MEMORY / entries.length));
  const shown = entries.map(([key, value]) => {
    const text = asText(value);
    return [key, text.length > share ? shortened(text, share) : value];
  });
  return `${heading}\n${fence("memory", JSON.stringify(Object.fromEntries(shown)))}`;
}

function shortened(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${cutText(text, length)}… (${text.length - length} more characters)`;
}

export function paragraphs(parts: (string | false)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
