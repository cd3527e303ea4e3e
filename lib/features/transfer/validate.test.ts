import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { http, line } from "@/test/documents";
import { documentSchema } from "./document-schema";
import { problemLine } from "./file-problem";
import { unpack } from "./unpack";
import { validateFiles } from "./validate";

const YAML = `name: Ask # a comment
nodes:
  - { id: start, type: start }
  - id: ask
    type: agent
    config:
      max_iterations: 10
  - { id: end, type: end }
edges: [{ source: start, target: ask }, { source: ask, target: end }]
`;
const JSON_TEXT = JSON.stringify(parse(YAML), null, 2);

function linesOf(content: string | Uint8Array, limits = DEFAULT_LIMITS): string[] {
  const bytes = typeof content === "string" ? strToU8(content) : content;
  const { files, faults } = unpack([{ name: "f", bytes }], limits);
  return [...faults, ...validateFiles(files, limits, { whole: true })].map(problemLine);
}

describe("a document as people type it", () => {
  it.each([
    ["a BOM and CRLF", `\uFEFF${YAML.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${YAML}`, "utf16le")],
    [
      "tabs and trailing commas in JSON",
      JSON.stringify(parse(YAML), null, "\t").replace("10", "10,"),
    ],
    ["a $schema", `$schema: ./workflow.schema.json\n${YAML}`],
    ["a quotation as a value", YAML.replace("Ask", "“Ask”")],
  ])("is read with %s", (_case, content) => expect(linesOf(content)).toEqual([]));

  it.each([
    [YAML.replace("type: agent", "type: Agent"), /^f:5: .*Did you mean "agent"/],
    [YAML.replace("type: agent", "type: Super Agent"), /^f:5: .*Did you mean "orchestrator"/],
    [YAML.replace("10", '"10"').replaceAll("\n", "\r"), /^f:7: .*a number, not the text "10"/],
    [YAML.replace("max_iterations", "max_iteration"), /^f:7: .*Did you mean "max_iterations"/],
    [YAML.replace("    type: agent", "\ttype: agent"), /^f:5: .*tab/i],
    [`${YAML}---\n${YAML}`, /^f:10: .*a file holds one workflow/],
    [
      YAML.replace("agent", "sub_workflow").replace(
        "max_iterations: 10",
        'wait: "true"\n      workflow_id: ask',
      ),
      /^f:7: .*true or false, not the text "true"/,
    ],
    [JSON_TEXT.replace('"Ask"', "“Ask”"), /^f:2: .*curly quotes/],
    [JSON_TEXT.replace('"nodes"', "“nodes”"), /^f:3: .*curly quotes/],
    [Buffer.from(YAML.replace("id: ask", "id: é"), "latin1"), /^f:4: .*not UTF-8/],
  ])("is refused with the line and the cause: %#", (content, expected) => {
    expect(linesOf(content)[0]).toMatch(expected);
  });
});

describe("a zip", () => {
  it("gives its documents, and not what came along", () => {
    const junk = strToU8("{");
    const entries = {
      "a/ask.yaml": strToU8(YAML),
      "a/b.yml": strToU8(YAML),
      "__MACOSX/a/._ask.yaml": junk,
      ".github/ci.yml": junk,
      "README.md": junk,
    };
    expect(linesOf(zipSync(entries))).toEqual([
      'f/a/b.yml:1: f/a/ask.yaml has the slug "ask" too. Give one of them another.',
    ]);
  });

  it("is refused when it unpacks to too much, or is cut short", () => {
    const zip = zipSync({ "a.yaml": new Uint8Array(6000), "b.yaml": new Uint8Array(6000) });
    expect(linesOf(zip, { ...DEFAULT_LIMITS, payloadBytes: 10_000 })).toEqual([
      expect.stringContaining("SWITCHBOARD_MAX_PAYLOAD_MB"),
    ]);
    expect(linesOf(zip.slice(0, 60))).toEqual([expect.stringContaining("damaged")]);
  });
});

describe("the JSON Schema", () => {
  const fits = new Ajv({ strict: false }).compile(documentSchema());
  const examples = readdirSync("examples", { recursive: true }).filter((it) =>
    it.endsWith(".yaml"),
  );

  it.each(examples)("accepts the example %s", (name) => {
    fits(parse(readFileSync(`examples/${name}`, "utf8")));
    expect(fits.errors).toBeNull();
  });

  it("accepts the other spellings that the product reads", () => {
    const config = { method: "post", accept_status: 404, retry: { attempts: 2 } };
    expect(fits(line("A", [http("get", "https://a.example", config)], { $schema: "s" }))).toBe(
      true,
    );
  });

  it.each([
    { type: "Agent" },
    { type: "agent", config: { max_iterations: "10" } },
    { type: "agent", config: { url: "https://a.example" } },
    { type: "set", config: { values: [] } },
    { type: "sub_workflow", config: {} },
  ])("refuses the node %j", (node) => {
    expect(fits(line("A", [{ id: "a", ...node }]))).toBe(false);
  });
});
