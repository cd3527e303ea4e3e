import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { decodeExactly } from "../decode-text";
import { DEFAULT_LIMITS } from "../limits";
import { readDocument } from "./read-document";

const read = (text, limits = {}) => readDocument(text, { ...DEFAULT_LIMITS, ...limits });

describe("reading a workflow file", () => {
  const yaml = "# A comment\nname: Köln\ndescription: |\n  one\n  two\nnodes: []\n";
  const document = { name: "Köln", description: "one\ntwo\n", nodes: [] };

  it.each([
    ["UTF-8 with a BOM", Buffer.from(`\uFEFF${yaml}`)],
    ["CRLF", Buffer.from(yaml.replaceAll("\n", "\r\n"))],
    ["UTF-16", Buffer.from(`\uFEFF${yaml}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${yaml}`, "utf16le").swap16()],
    ["a code fence", Buffer.from(`\`\`\`yaml\n${yaml}\`\`\`\n`)],
    ["JSON with comment lines", Buffer.from(`// A comment\n${JSON.stringify(document)}`)],
    ["JSON with a BOM", Buffer.from(`\uFEFF${JSON.stringify(document)}`)],
    ["JSON with a trailing comma", Buffer.from(JSON.stringify(document).replace(/}$/, ",}"))],
  ])("reads %s like a clean file", (_, bytes) => {
    expect(read(decodeExactly(bytes))).toEqual(document);
  });

  it.each([
    ['{"id": 9007199254740993}', "9007199254740993"],
    ["id: 12345678901234567890", "12345678901234567890"],
    ["id: 12345678901234567.89", "12345678901234567.89"],
    ["id: 0xffffffffffffffff", "0xffffffffffffffff"],
    ["id: 0xff", 255],
  ])("changes no digit of %s", (text, id) => expect(read(text)).toEqual({ id }));

  it("refuses another encoding, and names the line", () => {
    expect(() => decodeExactly(Buffer.from(yaml, "latin1"))).toThrow("Line 2 is not UTF-8");
  });

  it.each([
    ["name: a\nname: b", 'Line 2 gives the key "name" a second time'],
    ['{"__proto__": 1}', "__proto__"],
    ["name: a\nvalue: {{ input.city }}", "Line 2: put quotes around"],
    ["name: a\nvalue: .inf", "Line 2"],
    ["name:\u00A0a\nnodes: []", "Line 1 is not valid JSON or YAML: it has a no-break space"],
    ["- a", "is an object"],
    ["  \n", "is empty"],
    ["a: &a [*a]", "not valid JSON or YAML"],
  ])("says what is wrong with %j", (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it("keeps a code with leading zeros as it was typed", () => {
    expect(read("a: 00123\nb: 0\nc: 0.5\nd: 2026-07-02\ne: no")).toEqual({
      a: "00123",
      b: 0,
      c: 0.5,
      d: "2026-07-02",
      e: "no",
    });
  });

  it("refuses a document past a limit, and names the variable that raises it", () => {
    expect(() => read('{"nodes":[1,2,3]}', { documentNodes: 2 })).toThrow(
      "SWITCHBOARD_MAX_DOCUMENT_NODES",
    );
    expect(() => read(yaml, { documentBytes: 10 })).toThrow("SWITCHBOARD_MAX_DOCUMENT_MB");
    expect(() => read(`{"a":${"[".repeat(50_000)}${"]".repeat(50_000)}}`)).toThrow(
      "SWITCHBOARD_MAX_JSON_DEPTH",
    );
  });

  it("reads the same document from JSON and from YAML", () => {
    const leaf = fc.oneof(fc.string(), fc.integer(), fc.boolean(), fc.constant(null));
    const values = fc.dictionary(
      fc.stringMatching(/^[a-z_ -]{1,6}$/),
      fc.oneof(leaf, fc.array(leaf)),
      { noNullPrototype: true },
    );
    const property = fc.property(values, (value) => {
      expect(read(stringify({ value }))).toEqual({ value });
      expect(read(JSON.stringify({ value }))).toEqual({ value });
    });
    fc.assert(property, { seed: 4, numRuns: 200 });
  });
});
