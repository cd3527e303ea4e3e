import { expect, it } from "vitest";
import { sourceFinder } from "./sources";

const results = [
  'uc_leave: {"summary":"You have 18 of 30 days of annual leave left.","days_taken":12}',
  'uc_employee: {"name":"Robin Example","office":"Berlin","id":"E-1002"}',
].join("\n");

it.each([
  ["I prefer French. How much leave?", "The user prefers answers in French.", "I prefer French."],
  ["Keep it short, how much leave is left?", "Keep answers short.", "Keep it short,"],
  ["Could you always answer in French?", "Answer in French.", "Could you always answer in French?"],
  ["Don’t use emojis.", "Dislikes emojis.", "Don’t use emojis."],
  ["I'm not in Oslo but in Bergen", "Is in Bergen.", "I'm not in Oslo but in Bergen"],
  ["Bitte antworte auf Deutsch.", "Antworten auf Deutsch.", "Bitte antworte auf Deutsch."],
  ["请用中文回答。我还有几天假？", "用中文回答", "请用中文回答。"],
])("finds in %j the source of %j", (userWords, content, text) => {
  const source = sourceFinder({ userWords, results })("preference", content);
  expect(source).toEqual({ tool_name: null, text });
});

it.each([
  ["How much leave do I have left?", "How much leave do I have left?", "only asked about"],
  ["what is the per-diem for Berlin", "Wants the per-diem for Berlin.", "only asked about"],
  ["I prefer French.", "Prefers German.", "not in the user's words"],
  ["I prefer short answers.", "Prefers short, plain answers in German.", "not in the user's words"],
  ["I do not want French.", "Prefers French.", "not in the user's words"],
  ["Hello", "Has 18 days of annual leave left.", "not in the user's words"],
  ["I prefer French.", "The user prefers.", "not in the user's words"],
  [null, "Prefers French.", "not in the user's words"],
])("after %j blocks the preference %j", (userWords, content, reason) => {
  expect(sourceFinder({ userWords, results })("preference", content)).toBe(reason);
});

it.each([
  ["Has 18 days of leave left.", { tool_name: "uc_leave", text: expect.stringContaining("18 of") }],
  ["The user's office is in Berlin.", { tool_name: "uc_employee", text: '"office":"Berlin",' }],
  ["The employee example has 10 days of leave left.", "not in a result"],
  ["Has ten days of annual leave left.", "not in a result"],
  ["Has 1 day of annual leave left.", "not in a result"],
  ["Robin Example has 18 days of leave left.", "not in a result"],
  ["Is a manager.", "not in a result"],
])("judges the fact %j by one result", (content, verdict) => {
  expect(sourceFinder({ userWords: "I am a manager.", results })("fact", content)).toEqual(verdict);
});
