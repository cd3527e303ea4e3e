// What somebody who only uses a workflow is told of its errors and warnings. The full message may
// name hosts, nodes and what another system replied, and is for those who can mend the workflow.
import { SPENDING_CAP, WORKFLOW_FAILED, type Warning } from "./errors";

const FILE_FAMILIES = /^(file|attachment|pages|ambiguous)_/;
const FILE_CODES = [
  ...["no_text", "font_unreadable", "image_withheld", "too_many_attachments", "encoding_guessed"],
  ...["invalid_characters", "date_serial", "hidden_sheet", "joined_header", "no_header"],
  ...["stray_quote", "time_zone", "unit_removed"],
];

/** These make no difference to the answer. */
const FOR_BUILDERS_ONLY = ["cost_unknown", "usage_missing", "compression_failed", "model_fallback"];

/** The messages of these quote another system's reply. */
export const OUTSIDE_FAILURE = /^(model|http|mcp|sql|email|connection)_/;

const ERRORS: [codes: RegExp, message: string][] = [
  [/^(child_)?cancelled$/, "It was stopped before it had an answer."],
  [
    /^model_(length|context_window_exceeded)$/,
    "It was too long for the model. Try something shorter.",
  ],
  [/^model_refused$/, "The model declined to answer this."],
  [/time_?d?_?out|^model_stalled$|^repeat_exhausted$/, "It took too long."],
  [/limit$|_exceeded$/, "It needed more than this workflow allows. Try asking for less at once."],
  [OUTSIDE_FAILURE, "A service that it needs is unavailable, or refused the request."],
];

const WARNINGS: Record<string, string> = {
  answer_cut: "The answer was cut off because it was too long.",
  memory_pass_failed: "Nothing from this message was remembered.",
  notify_failed: "The person who has to answer may not have been told.",
  recipients_rejected: "A mail did not reach all of its recipients.",
};

export function isAboutFile(code: string): boolean {
  return FILE_FAMILIES.test(code) || FILE_CODES.includes(code);
}

/** What is about the user's own files and conversation is already written for them. */
function isForTheUser(code: string): boolean {
  return isAboutFile(code) || code === "history_cut" || code === "max_iterations";
}

export function plainError({ code, message }: Warning): string {
  if (isForTheUser(code) || code === WORKFLOW_FAILED || code === SPENDING_CAP) return message;
  return (
    ERRORS.find(([codes]) => codes.test(code))?.[1] ?? "Something went wrong inside the workflow."
  );
}

export function plainWarnings(warnings: Warning[]): Warning[] {
  const plain = warnings
    .filter(({ code }) => !FOR_BUILDERS_ONLY.includes(code))
    .map(({ code, message }) => ({
      code,
      message: isForTheUser(code)
        ? message
        : (WARNINGS[code] ??
          "Part of the work could not be done, so the answer may be incomplete."),
    }));
  return [...new Map(plain.map((warning) => [warning.message, warning])).values()];
}
