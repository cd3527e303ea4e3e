import { expect, it } from "vitest";
import { isCallAsText } from "./answer-faults";

it.each([
  '<tool_call>[{"name": "uc_other", "arguments": {}}]</tool_call>',
  "<tool_call>[…]</tool_call>",
  "Let me look.\n<tool_call>\n{",
  "<tools>\n{'type': 'function', 'function': {'name': 'uc_leave'}}",
  "<function=uc_leave>{}</function>",
  '[TOOL_CALLS]uc_leave[ARGS]{"year": 2027}',
  '{"name": "uc_leave", "parameters": {}}',
  '```json\n{"name": "uc_leave", "arguments": {}}\n```',
  "[uc_leave(year=2027)]",
])("takes %j for a call written as text", (text) => {
  expect(isCallAsText(text, ["uc_leave"])).toBe(true);
});

it.each([
  "I called uc_leave, and you have 18 days.",
  "Some models write a <tool_call> tag.",
  'It looks like this:\n```\n<tool_call>{"name": "uc_leave", "arguments": {}}</tool_call>\n```',
  '{"name": "Robin", "arguments": ["cheap", "near"]}',
  "<tools><tool>Hammer</tool></tools>",
  "sum(1, 2) is 3.",
])("takes %j for an answer", (text) => {
  expect(isCallAsText(text, ["uc_leave"])).toBe(false);
});
