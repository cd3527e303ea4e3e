import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import type { WorkflowDocument } from "@/lib/core/workflow/document";
import { blankDocument } from "@/test/documents";
import { tidyAll } from "./arrange";
import { fragmentOf } from "./fragment";
import { notesOf, updateNotes } from "./notes";
import { paste, readFragment } from "./paste";

const ORIGIN = { x: 0, y: 0 };

const source: WorkflowDocument = {
  name: "Source",
  agents: { writer: { instructions: "Write." }, unused: { instructions: "Rest." } },
  nodes: [
    { id: "start", type: "start" },
    { id: "a", type: "set", config: { values: { text: "{{ start.message }}" } } },
    { id: "a-2", type: "set", config: { values: { both: "x\n{{ a.text }} {{ boss.response }}" } } },
    { id: "boss", type: "supervisor", config: { managed_nodes: ["draft"], result_from: "draft" } },
    { id: "draft", type: "agent", config: { agent_id: "writer" } },
    { id: "end", type: "end" },
  ],
  edges: [
    { source: "start", target: "a" },
    { source: "a", target: "a-2" },
    { source: "a-2", target: "boss" },
    { source: "boss", target: "end" },
  ],
};

const copy = (...nodes: string[]) => fragmentOf(source, { nodes, edges: [] });
const into = (target: WorkflowDocument, fragment: WorkflowDocument) =>
  paste(target, fragment, ORIGIN, DEFAULT_LIMITS);
const configIn = ({ nodes }: WorkflowDocument, id: string) =>
  nodes.find((it) => it.id === id)?.config;

describe("pasting", () => {
  it("makes ids distinct, and rewrites only the references among the pasted nodes", () => {
    const { document, selection } = into(source, copy("a", "a-2"));
    expect(selection.nodes).toEqual(["a-3", "a-4"]);
    expect(configIn(document, "a-4")).toEqual({
      values: { both: "x\n{{ a-3.text }} {{ boss.response }}" },
    });
    expect(document.nodes.slice(0, 6)).toEqual(source.nodes);
    expect(document.edges?.slice(4)).toEqual([{ source: "a-3", target: "a-4" }]);
  });

  it("brings a Supervisor's team, and reuses a shared agent that is the same", () => {
    const { document } = into(source, copy("boss"));
    expect(configIn(document, "boss-2")).toEqual({
      managed_nodes: ["draft-2"],
      result_from: "draft-2",
    });
    expect(document.agents).toEqual(source.agents);
  });

  it("keeps apart a shared agent that only has the same id", () => {
    const agents = { writer: { instructions: "Other." } };
    const { document } = into({ ...blankDocument("Target"), agents }, copy("draft"));
    expect(document.agents).toEqual({ ...agents, "writer-2": { instructions: "Write." } });
    expect(configIn(document, "draft")).toEqual({ agent_id: "writer-2" });
  });

  it("leaves out a second Start, and points its readers at the first", () => {
    const target = { name: "Target", nodes: [{ id: "begin", type: "start" }] };
    const { document, isStartLeftOut } = into(target, copy("start", "a"));
    expect(isStartLeftOut).toBe(true);
    expect(configIn(document, "a")).toEqual({ values: { text: "{{ begin.message }}" } });
    expect(document.edges).toEqual([]);
  });

  it("fills a blank workflow with a whole YAML document, and keeps its name", () => {
    const { document } = into(
      blankDocument("Mine"),
      readFragment(stringify(source), DEFAULT_LIMITS),
    );
    expect(document).toMatchObject({ ...source, name: "Mine" });
  });

  it("refuses to go past the limit on nodes", () => {
    const limits = { ...DEFAULT_LIMITS, documentNodes: 6 };
    expect(() => paste(source, copy("a"), ORIGIN, limits)).toThrow("more than 6 nodes");
  });

  it.each([
    ["Dear team,", "holds no nodes"],
    ["nodes: []", "holds no nodes"],
    ['{"nodes": [', "not valid JSON or YAML"],
    ['{"nodes": [7]}', "Node 1 needs an id"],
    ['{"nodes": [{"id": "a", "type": "other.set"}]}', "not Switchboard’s nodes"],
  ])("explains why %s cannot be pasted", (text, reason) => {
    expect(() => readFragment(text, DEFAULT_LIMITS)).toThrow(reason);
  });
});

describe("notes", () => {
  it("reads anything, and an edit keeps what it does not know", () => {
    const odd = { ...source, notes: ["Plain", null, { text: 4, color: "?", width: -1, by: "me" }] };
    expect(notesOf(odd)).toMatchObject([
      { text: "Plain" },
      { text: "" },
      { color: "yellow", width: 60 },
    ]);
    expect(updateNotes(new Map([[2, { text: "New" }]]))(odd).notes).toEqual([
      "Plain",
      null,
      { text: "New", color: "?", width: -1, by: "me" },
    ]);
  });

  it("follows the nearest node when the workflow is tidied", () => {
    const nodes = [{ id: "start", type: "start", position: { x: 900, y: 900 } }];
    const tidy = tidyAll({ name: "Far", nodes, notes: [{ position: { x: 900, y: 700 } }] });
    expect(notesOf(tidy)[0]?.position).toEqual({ x: 0, y: -200 });
  });
});
