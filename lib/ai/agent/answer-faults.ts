// Replies that end a model's turn and are no answer.
import type { Warning } from "@/lib/core/errors";
import type { AssistantMessage } from "@/lib/core/model";

/** Its code and message are the step's error, if the model does no better. */
export interface AnswerFault extends Warning {
  /** What the model is told before it tries again. */
  correction: string;
}

export const CALL_AS_TEXT: AnswerFault = {
  code: "tool_call_as_text",
  message:
    "The model wrote a tool call as text, so nothing ran. Check that its server is set up for tool calls.",
  correction:
    "That was a tool call written as text, so nothing ran. Make a real call if you still can, or else answer in plain words.",
};

const CUT: AnswerFault = {
  code: "answer_cut",
  message: "The model's answer was cut off at its length limit. Raise the connection's max_tokens.",
  correction: "That was cut off at the length limit. Give the whole answer again, much shorter.",
};

const EMPTY: AnswerFault = {
  code: "empty_answer",
  message: "The model's answer was empty.",
  correction: "That held no answer. Answer my request now.",
};

/** How the common chat templates open a call, which a server passes on as text when it cannot parse the rest. */
const CALL_MARKUP =
  /<(?:tool_call|function_call|tool_use)s?>\s*(?:[[{<]|$)|^<tool_call>|<tools>\s*[[{]|<function=|<invoke name=|\[TOOL_CALLS\]|<[|｜](?:python_tag|tool[_▁]call)/;
const CODE = /```[^]*?```|`[^`\n]*`/g;
const CALL_AS_JSON = /"name"\s*:\s*"([\w-]+)"\s*,\s*"(?:arguments|parameters)"/g;
const OPENS_WITH_CALL = /^\[?([\w-]+)\(/;

export function faultOf(
  { content, cut }: AssistantMessage,
  toolNames: string[],
): AnswerFault | null {
  if (isCallAsText(content, toolNames)) return CALL_AS_TEXT;
  if (cut) return CUT;
  return content.trim() === "" ? EMPTY : null;
}

/** An answer may show a call as code, unless that is all that it holds. */
export function isCallAsText(content: string, toolNames: string[]): boolean {
  const prose = content.replace(CODE, "").trim() || content.replace(/```\w*|`/g, "").trim();
  if (CALL_MARKUP.test(prose)) return true;
  const called = [OPENS_WITH_CALL.exec(prose), ...prose.matchAll(CALL_AS_JSON)];
  return called.some((match) => toolNames.includes(match?.[1] ?? ""));
}
