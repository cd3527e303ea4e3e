import { expect, it } from "vitest";
import { fields } from "@/test/documents";
import { answerFrom, inputFrom, messageFormOf } from "./message";

it.each([
  [{ message: "string", "tone?": "string" }, "message"],
  [{ "message?": "string" }, "message"],
  [{ city: "string", unit: { type: "string", default: "C" } }, "city"],
  [{ question: "string", report: "file" }, "question"],
  [{ "message?": "string", city: "string" }, "city"],
  [{ message: "string", city: "string" }, undefined],
  [{ message: "number" }, undefined],
  [{ level: { type: "string", enum: ["low", "high"] } }, undefined],
  [{ report: "file" }, undefined],
])("a message to %j goes to %s", (types, field) => {
  expect(messageFormOf(fields(types))?.field).toBe(field);
});

it("gives each file field a file that fits it", () => {
  const rest = { type: "array", items: { type: "file" } };
  const form = messageFormOf(fields({ message: "string", rest, report: "file", photo: "image" }));
  const files = ["image/png", "text/csv", "text/plain"].map((it) => ({ id: it, media_type: it }));
  expect(inputFrom(form, "hi", files)).toEqual({
    message: "hi",
    photo: "image/png",
    report: "text/csv",
    rest: ["text/plain"],
  });
});

it.each([
  ["plain", "plain"],
  [null, ""],
  [{ response: "Yes.", sources: [] }, "Yes."],
  [{ summary: "Short." }, "Short."],
  [{ rate: 28, cities: ["Bonn", "Köln"] }, "**rate:** 28\n\n**cities:**\n\n- Bonn\n- Köln"],
  [[{ a: "```" }], '```json\n[\n  {\n    "a": "```"\n  }\n]\n```'],
])("the output %j reads as %j", (output, answer) => {
  expect(answerFrom(output)).toBe(answer);
});
