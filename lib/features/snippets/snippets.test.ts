import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { JsonObject } from "@/lib/core/json";
import { validateInput } from "@/lib/core/workflow/validate-input";
import type { Body } from "@/test/api-client";
import { end, fields, line, start } from "@/test/documents";
import { useServedApi } from "@/test/served-api";
import { javaScriptValue } from "./literals";
import { sampleInput } from "./sample-input";
import { samplePattern } from "./sample-pattern";

const served = useServedApi();
const { api } = served;

const AWKWARD = `it's "x" $(echo no) \`echo no\` \${HOME} \\n \\ !! true,\n</script> é😀\u2028\u001b null`;
const NODE = [process.execPath, "--input-type=module", "-e"];
const RUNNERS: Record<string, string[]> = {
  curl: ["sh", "-c"],
  javascript: NODE,
  openai: NODE,
  python: ["python3", "-c"],
  command: ["sh", "-c"],
};
const COMMAND = `switchboard() { "${process.execPath}" bin/switchboard.js "$@"; }\n`;

function isInstalled(id: string): boolean {
  const program = { curl: "curl", python: "python3" }[id];
  return !program || spawnSync(program, ["--version"]).status === 0;
}

async function snippetsOf(document: object) {
  const project = await api.project();
  const workflow = await project.publish(document);
  const { snippets, cautions } = await api.ok("GET", `/workflows/${workflow.id}/snippets`);
  const codes: Record<string, string> = Object.fromEntries(
    snippets.map(({ id, code }: Body) => [id, code]),
  );
  return { project, codes, cautions };
}

test.for(Object.keys(RUNNERS))(
  "the %s snippet runs as pasted, and its sample arrives unchanged",
  async (id, { skip }) => {
    if (!isInstalled(id)) skip();
    const extra = { [AWKWARD]: [true, null, { no: false }] };
    const schema = fields({
      message: { type: "string", examples: [AWKWARD] },
      "extra?": { type: "object", examples: [extra] },
    });
    const { project, codes } = await snippetsOf(
      line(`Name's "$(echo no)"`, [start(schema), end({ response: "It ran" })]),
    );
    const [program, ...options] = RUNNERS[id]!;
    const env = {
      PATH: process.env.PATH,
      NODE_ENV: "test" as const,
      SWITCHBOARD_KEY: await served.key(project),
    };
    const code = (id === "command" ? COMMAND : "") + codes[id];
    const { stdout } = await promisify(execFile)(program!, [...options, code], { env });
    expect(stdout).toContain("It ran");
    const [run] = (await api.ok("GET", `/projects/${project.id}/executions`)).data;
    expect((await api.execution(run)).input).toEqual({
      message: AWKWARD,
      ...(id !== "openai" && { extra }),
    });
  },
);

test("only the ways that a workflow is open to are offered", async () => {
  const waysOf = async (via: string[], first = start()) =>
    Object.keys((await snippetsOf(line("A", [first], { access: { via } }))).codes);
  expect(await waysOf(["chat"])).toEqual([]);
  expect(await waysOf(["mcp"])).toEqual(["mcp"]);
  expect(await waysOf(["api"], start(fields({ n: "number" })))).toEqual([
    "curl",
    "javascript",
    "python",
    "command",
  ]);
});

test("the MCP settings lead a client to the workflow", async () => {
  const { project, codes } = await snippetsOf(line("Desk"));
  const { url, headers } = JSON.parse(codes.mcp!).mcpServers.switchboard;
  const authorization = headers.Authorization.replace(
    "${SWITCHBOARD_KEY}",
    await served.key(project),
  );
  const response = await fetch(url, {
    method: "POST",
    headers: {
      authorization,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  });
  expect(await response.text()).toContain('"name":"uc_desk"');
});

test("what a snippet cannot supply is said", async () => {
  const cautionsOf = async (field: object) =>
    (await snippetsOf(line("A", [start(fields({ field }))]))).cautions;
  expect(await cautionsOf({ type: "string" })).toEqual([]);
  expect(await cautionsOf({ type: "file" })).toEqual([expect.stringContaining("FILE_ID")]);
  expect(await cautionsOf({ type: "string", not: { const: "Hello" } })).toEqual([
    expect.stringContaining("Change the sample"),
  ]);
});

test.each([
  { type: "string", minLength: 20 },
  { type: "string", maxLength: 2 },
  { type: "string", pattern: "^(E|F)-\\d{4}[a-z]+(\\.x)?$" },
  { type: "string", format: "date-time" },
  { type: ["null", "string"], format: "email" },
  { enum: ["b", "c"] },
  { type: "integer", exclusiveMinimum: 10, multipleOf: 5 },
  { type: "integer", exclusiveMaximum: -3 },
  { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 },
  { type: "array", minItems: 3, uniqueItems: true, items: { type: "string" } },
  { anyOf: [{ type: "boolean" }, { type: "number" }] },
  { type: "array", items: { $ref: "#" } },
])("the sample fits %j", (field) => {
  const schema = fields({ field }) as JsonObject;
  expect(validateInput(schema, sampleInput(schema))).toMatchObject({ ok: true });
});

test("the sample of any pattern made of common pieces matches it", () => {
  const atom = fc.constantFrom(
    "x",
    "\\d",
    "\\w",
    "\\.",
    ".",
    "[A-F]",
    "[^a-z]",
    "(?:ab|c)",
    "(-\\d{2})",
  );
  const piece = fc
    .tuple(atom, fc.constantFrom("", "?", "+", "*", "{3}", "{2,4}"))
    .map((it) => it.join(""));
  const patterns = fc.array(piece, { maxLength: 6 }).map((pieces) => `^${pieces.join("")}$`);
  fc.assert(
    fc.property(patterns, (pattern) => new RegExp(pattern).test(samplePattern(pattern))),
    { seed: 7 },
  );
});

test("a key called __proto__ stays a key in JavaScript", () => {
  const source = javaScriptValue(JSON.parse('{"__proto__":{"a":1}}'));
  expect(Object.keys(new Function(`return ${source}`)())).toEqual(["__proto__"]);
});
