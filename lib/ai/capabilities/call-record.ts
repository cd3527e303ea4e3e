import type { CallSpanData } from "@/lib/core/call-span";
import { fence } from "@/lib/core/fence";
import { cutText, type Json } from "@/lib/core/json";

/** The most of one result that a model is shown at once. */
export const MAX_RESULT_LENGTH = 20_000;

/** What a child's run amounts to: its output, or how it failed. */
export function resultOf({
  status,
  output,
  error,
}: Pick<CallSpanData, "output" | "error"> & { status: string }): Json {
  return error ? { status, error: { code: error.code, message: error.message } } : output;
}

/** The start of a result as `shown`, and as `content`: fenced, with the way to the rest. */
export function showResult(
  toolName: string,
  result: Json,
  artifactId: string | null,
): { shown: string; content: string; isCut: boolean; value: Json } {
  const whole = JSON.stringify(result);
  const shown = cutText(whole, MAX_RESULT_LENGTH);
  const isCut = shown.length < whole.length;
  const notice = isCut ? cutNotice(shown.length, whole.length, artifactId) : "";
  return { shown, content: fence(toolName, shown) + notice, isCut, value: isCut ? shown : result };
}

/** What the model is told when it gets only the start of a result. */
function cutNotice(shown: number, whole: number, artifactId: string | null): string {
  const way = artifactId
    ? `Read on, or search it, with __query_blackboard: its id is "${artifactId}", and the next offset is ${shown}.`
    : "To see another part, call the capability with narrower arguments.";
  return `\nThis is the first ${shown} of ${whole} characters. ${way}`;
}
