import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { plan } from "./plan";
import { profileOf } from "./tool-profile";

const NOW = new Date(2026, 0, 15);
const text = { type: "string" };
const day = { type: "string", format: "date" };
const oneOf = (...choices) => ({ type: "string", enum: choices });

function tool(slug, description, required = {}, optional = {}) {
  const properties = { ...required, ...optional };
  const parameters = { type: "object", properties, required: Object.keys(required) };
  return { name: `uc_${slug}`, description, parameters };
}

const TOOLS = [
  tool(
    "leave-balance",
    "Looks up how many days of leave or vacation are left.",
    {},
    { employee_id: text, kind: oneOf("annual", "sick") },
  ),
  tool(
    "per-diem",
    "Gives the daily travel allowance.",
    { city: text },
    { days: { type: "integer" } },
  ),
  tool(
    "ticket",
    "Files a ticket for a broken laptop.",
    { summary: text },
    { priority: oneOf("low", "urgent") },
  ),
  tool("weather", "Run the 'Weather' workflow.", { city: text }),
  tool("order-status", "Tells where an order is.", { order_id: text }),
  tool("convert", "Converts money.", { amount: { type: "number" }, from: text, to: text }),
  tool(
    "book-room",
    "Books a room.",
    { start_date: day, end_date: day },
    { breakfast: { type: "boolean" } },
  ),
  tool("greeter", "Sends a greeting.", { name: text }),
  tool("summarise", "Summarises a text.", { text }),
  tool("invite", "Invites guests.", { emails: { type: "array", items: text } }),
  tool("search", "", { query: text }),
];

const leave = ["leave-balance", {}];
const berlin = ["per-diem", { city: "Berlin" }];
const weather = (city) => ["weather", { city }];

const planned = (message, tools = TOOLS) =>
  plan(message, { tools: tools.map(profileOf), files: [], tables: [] }, NOW);

describe("calls", () => {
  it.each([
    ["How much leave do I have, and what is the per-diem for Berlin?", [leave, berlin]],
    [
      "I'm going to Berlin next month. How much leave do I have left, and what is the per-diem?",
      [leave, berlin],
    ],
    ["show my leave balance and the per diem for berlin", [leave, berlin]],
    ["leave balance, per-diem for Berlin and weather in Rome", [leave, berlin, weather("Rome")]],
    ["What is the per-diem in Berlin and how is the weather there?", [berlin, weather("Berlin")]],
    ["Report a broken monitor", [["ticket", { summary: "a broken monitor" }]]],
    ["weather in new york", [weather("New York")]],
    ["Weather in Paris, Rome and Oslo?", ["Paris", "Rome", "Oslo"].map(weather)],
    [
      "How many sick days does E-1002 have left?",
      [["leave-balance", { employee_id: "E-1002", kind: "sick" }]],
    ],
    [
      "I fly to Tokyo for five days. What's my allowance?",
      [["per-diem", { city: "Tokyo", days: 5 }]],
    ],
    ["per-diem city: São Paulo, days: 4", [["per-diem", { city: "São Paulo", days: 4 }]]],
    [{ question: "What is the per-diem?", city: "Berlin" }, [berlin]],
    [
      "My screen is dark. Open an urgent ticket.",
      [["ticket", { summary: "My screen is dark", priority: "urgent" }]],
    ],
    [
      "File a ticket, my laptop will not start",
      [["ticket", { summary: "my laptop will not start" }]],
    ],
    [
      'File a ticket "No sound, and no picture"',
      [["ticket", { summary: "No sound, and no picture" }]],
    ],
    ["Where is order #991?", [["order-status", { order_id: "991" }]]],
    ["Convert 1,200.50 USD to EUR", [["convert", { amount: 1200.5, from: "USD", to: "EUR" }]]],
    [
      "Book a room from tomorrow to 2 March without breakfast",
      [["book-room", { start_date: "2026-01-16", end_date: "2026-03-02", breakfast: false }]],
    ],
    ["Greet Ada Lovelace", [["greeter", { name: "Ada Lovelace" }]]],
    ["Summarize: The day was long", [["summarise", { text: "The day was long" }]]],
    ["Invite a@example.test", [["invite", { emails: ["a@example.test"] }]]],
    ["Search for red kites", [["search", { query: "red kites" }]]],
    ["Search for 'red kites'", [["search", { query: "red kites" }]]],
  ])("for %j", (message, expected) => {
    const calls = expected.map(([slug, values]) => ({ name: `uc_${slug}`, arguments: values }));
    expect(planned(message)).toMatchObject({ notes: [] });
    expect(planned(message).calls).toEqual(calls);
  });

  it("go to a tool that knows the same words, when the best lacks an argument", () => {
    const tools = [
      tool("read-member", "The details of one member.", { member_id: text }),
      tool("directory", "Finds members.", { query: text }),
    ];
    const calls = [{ name: "uc_directory", arguments: { query: "Sales" } }];
    expect(planned("Find the members in Sales", tools).calls).toEqual(calls);
  });
});

describe("no call", () => {
  it.each([
    ["What is the capital of France?", "no workflow"],
    ["Cancel my order A-123", "no workflow"],
    ["What is the status of my ticket T-1?", "no workflow"],
    ["What is the per-diem for my trip?", "no value for city"],
    ["Please file a ticket", "no value for summary"],
    ["Book a room from 3/4/2026 to 2026-02-30", "no value for start"],
    ["What is the per-diem outside Berlin?", "understand “outside”"],
    ["How much leave does Maria have?", "understand “Maria”"],
    ["How much leave did I have last year?", "understand “last”, “year”"],
    ["My leave balance and the meaning of life?", "understand “meaning”"],
    ["My leave balance, excluding sick days", "understand “excluding”"],
    ["Is the per-diem in Berlin higher than in Rome?", "understand “higher”, “than”"],
    ["Weather in Paris or Rome", "understand “or”"],
    ["weather in paris and rome", "understand “rome”"],
    ["Invite a@example.test and b@example.test", "understand “b@example.test”"],
    ["If it rains, book a room from today to tomorrow", "understand “If”"],
    ["File a ticket about the printer unless it works again", "understand “unless”"],
    ["File a ticket about the printer, but not now", "understand “but”, “not”"],
    ["Don't file a ticket about the printer", /understand “Don't”|no workflow/],
    ["File a ticket about the printer. Actually, I do not want one.", "understand “not”"],
    ["Search for kites that are not red", "understand “not”"],
    [`Summarise: ${"The day went by. ".repeat(20_000)}`, "at most 5000 characters"],
  ])("for case %#", (message, note) => {
    const { calls, notes } = planned(message);
    expect(calls, message.slice(0, 80)).toEqual([]);
    expect(notes.join()).toMatch(note);
  });

  it("when two tools fit equally", () => {
    const tools = [tool("north-stock", ""), tool("south-stock", "")];
    expect(planned("Show the stock", tools)).toMatchObject({
      calls: [],
      notes: [expect.stringContaining("Name the one you mean")],
    });
  });

  it("with a made-up file", () => {
    const tools = [tool("scan", "", { page: { type: "string", description: "A file_id." } })];
    expect(planned("Scan 'page.pdf'", tools).calls).toEqual([]);
  });
});

it("never calls without a required argument, whatever the text", () => {
  const words = `weather in Paris and , . ? : " ' 3 -1e999 ticket file convert to from city = \n \0
    constructor __proto__ { } room book tomorrow volume box width a@b.c invite 休暇 😀`.split(" ");
  const message = fc.array(fc.constantFrom(...words), { maxLength: 30, size: "max" });
  const property = fc.property(message, (picked) => {
    for (const call of planned(picked.join(" ")).calls) {
      const { required } = TOOLS.find(({ name }) => name === call.name).parameters;
      expect(Object.keys(call.arguments)).toEqual(expect.arrayContaining(required));
      expect(JSON.parse(JSON.stringify(call))).toEqual(call);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
