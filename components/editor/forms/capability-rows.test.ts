import { expect, it } from "vitest";
import type { Candidate } from "@/lib/ai/capabilities/views";
import { capabilityRows, toggleCapability } from "./capability-rows";

function candidate(slug: string, published: object | null = {}): Candidate {
  const tool = { name: `uc_${slug}`, description: "", parameters: {} };
  const usual = {
    version: 1,
    snapshot_id: "",
    tool,
    input_schema: null,
    tags: [],
    groups: [],
    offered_to_agents: true,
    open_to_workflows: true,
    contains_human_task: false,
    contains_orchestrator: false,
  };
  return {
    workflow_id: `id-${slug}`,
    workflow_name: slug,
    slug,
    published: published && { ...usual, ...published },
  };
}

it("says of each workflow what a run would do with it, and why", () => {
  const nested = { contains_orchestrator: true };
  const candidates = [
    candidate("self"),
    candidate("on"),
    candidate("off"),
    candidate("draft", null),
    candidate("nested", nested),
    candidate("both", nested),
  ];
  const rows = capabilityRows(candidates, {
    workflowId: "id-self",
    disabled: ["off", "id-both"],
    maxCalls: 10,
  });
  const why = expect.stringContaining("contains an orchestrator");
  expect(rows.map((row) => [row.state, row.why])).toEqual([
    ["this workflow", null],
    ["callable", null],
    ["off", null],
    ["not published", null],
    ["skipped", why],
    ["off", why],
  ]);
});

it("switches off by id, and on again whether an id or a slug named it", () => {
  expect(toggleCapability(["other"], candidate("a"))).toEqual(["other", "id-a"]);
  expect(toggleCapability(["a", "other", "id-a"], candidate("a"))).toEqual(["other"]);
});
