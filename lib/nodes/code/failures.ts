import { asText, cutText, isJsonObject, type Json } from "@/lib/core/json";
import { pastCodeLimit, type CodeFailure, type CodeOutcome } from "./messages";

/** What the builder's code is called in QuickJS's stack traces. */
export const CODE_FILE = "code.js";

const QUOTED_LENGTH = 1000;
const ABSENT = /^'?(fetch|require|process|setTimeout|setInterval|Buffer|XMLHttpRequest)\b/;

export function invalidReturn(fault = "something that is not an object."): { error: CodeFailure } {
  const message = `The code returned ${cutText(fault, QUOTED_LENGTH)}`;
  return { error: { code: "code_invalid_output", message, line: null } };
}

/** From a copy of what the code threw, which may be any value. */
export function failureOfThrown(thrown: unknown): CodeOutcome {
  const { name, message, stack } = isJsonObject(thrown) ? thrown : ({} as Record<string, Json>);
  const line = lineIn(stack);
  const text = typeof message === "string" ? message : shown(thrown);
  if (name === "InternalError" || name === "SyntaxError") {
    if (/^stack overflow|call stack/.test(text)) return pastCodeLimit("code_stack_overflow", line);
    if (/^out of memory|^string too long/.test(text)) return pastCodeLimit("code_memory", line);
  }
  const place = line === null ? "" : ` on line ${line}`;
  const said = cutText(typeof name === "string" ? `${name}: ${text}` : text, QUOTED_LENGTH);
  const hint =
    name === "ReferenceError" && ABSENT.test(text)
      ? ". The sandbox has no network, files, timers or packages."
      : "";
  return {
    error: { code: "code_error", message: `The code failed${place}: ${said}${hint}`, line },
  };
}

function shown(thrown: unknown): string {
  return typeof thrown === "object" && thrown !== null ? asText(thrown as Json) : String(thrown);
}

function lineIn(stack: Json | undefined): number | null {
  const line = typeof stack === "string" && /\bcode\.js:(\d{1,6})/.exec(stack)?.[1];
  return line ? Number(line) : null;
}
