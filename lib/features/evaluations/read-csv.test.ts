import { expect, it } from "vitest";
import { contains } from "./check";
import { readCases } from "./read-csv";

const read = (text: string, encoding: BufferEncoding = "utf8") =>
  readCases(Buffer.from(text, encoding));

it("reads a spreadsheet's export with a title, semicolons and its own headings", () => {
  const text = `Front door checks\r\n\r\nNr;Question;Expected capability;Expected answer\r\n1;"Où me garer; vite ?";parking, leave;007\r\n;;;\r\n2;Who won?;None;\r\n3;Hello;;\r\n`;
  const { cases, notes } = read(text, "latin1");
  expect(cases).toEqual([
    {
      row: 4,
      input: { question: "Où me garer; vite ?", capabilities: ["parking", "leave"], answer: "007" },
    },
    { row: 6, input: { question: "Who won?", capabilities: [] } },
    { row: 7, input: { question: "Hello" } },
  ]);
  expect(notes.at(-1)).toContain('Ignored: "Nr"');
});

it("keeps the commas of a file that has only questions", () => {
  const { cases } = read("question\nHi, where do I park?\nAnd my bike?\n");
  expect(cases.map(({ input }) => input.question)).toEqual([
    "Hi, where do I park?",
    "And my bike?",
  ]);
});

it.each([
  ["Where do I park?,parking", 'No column is headed "question"'],
  ["", "is empty"],
  ["question,answer\n", "no questions"],
  ["question,capabilty\na,b", 'Did you mean "capabilities"?'],
  ["question,answer\nHi, you,there", "Row 2 has more cells"],
  ["question,answer\na,b\n,c", "In row 3: question is required"],
  ["question,message\na,b", "Two columns hold the question"],
  [`question\n${"a\n".repeat(5001)}`, "up to 5000"],
])("refuses a file that it could misread (%#)", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

it.each([
  ["You have **28** Days.", "28 days", true],
  ["You have 128 days.", "28", false],
  ["You have 28.5 days.", "28", false],
  ["It is 28.", "28", true],
  ["See the handbook [1].", "1", false],
  ["I do not know.", "no", false],
  ["It’s $5 (net).", "it's $5 (net)", true],
  ["年假是二十八天。", "二十八", true],
])("%s contains %s: %s", (answer, wanted, found) => {
  expect(contains(answer, wanted)).toBe(found);
});
