import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { analyze } from "@/lib/core/workflow/analyze";
import { definitions } from "@/lib/nodes/definitions";
import { stepOf } from "@/test/api-client";
import { agent, call, fields, line, offered, start, superAgent, turns } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { buildOffer } from "./candidates";
import { discover } from "./discovery";
import { toolNames } from "./tool";

const api = useRuntime();

const reasons = (run) =>
  Object.fromEntries(
    stepOf(run, "agent").input.capabilities_skipped.map((it) => [it.workflow_name, it.reason]),
  );

describe("discovery", () => {
  it("offers a workflow published a moment ago, with no change to the agent, and none of another project", async () => {
    const project = await api.project();
    const model = await project.model(turns());
    await (await api.project()).publish(line("Elsewhere"));
    const door = await project.publish(line("Door", [superAgent()]));
    await api.run(door);
    const schema = fields({ city: { type: "string", description: "Where to" } });
    const added = await project.publish(
      line("Per-diem", [start(schema)], { description: "Daily allowance." }),
    );
    const run = await api.run(door);

    expect(model.requests[0].toolNames).toEqual(["__report_gap"]);
    expect(model.requests[1].body.tools.slice(0, -2)).toEqual([
      {
        type: "function",
        function: { name: "uc_per-diem", description: "Daily allowance.", parameters: schema },
      },
    ]);
    expect(stepOf(run, "agent").input).toMatchObject({
      capabilities_visible: [
        { tool_name: "uc_per-diem", workflow_id: added.id, workflow_name: "Per-diem", version: 1 },
      ],
      capabilities_skipped: [
        { workflow_id: door.id, workflow_name: "Door", reason: "this workflow" },
      ],
      max_iterations: 20,
      timeout_minutes: 60,
    });
  });

  it("accounts for every other workflow with the first reason that applies", async () => {
    const project = await api.project();
    await project.model(turns());
    const spare = await api.ok("POST", `/projects/${project.id}/llm-configs`, {
      name: "Spare",
      api: "offline",
    });
    const draft = await project.draft(line("Draft"));
    await project.publish(line("Off", [superAgent()]));
    await project.publish(line("Helper", [superAgent()], { access: { via: ["workflow"] } }));
    await project.publish(line("Other door", [superAgent()]));
    await project.publish(line("Near", [agent({ tool_workflow_ids: ["other-door"] })]));
    await project.publish(line("Far", [agent({ tool_workflow_ids: ["near"] })]));
    await project.publish(line("Broken", [agent({ llm_config_id: "Spare" })]));
    await project.publish(line("Fine", [agent()]));
    await api.ok("DELETE", `/llm-configs/${spare.id}?force=true`);
    const run = await project.run(
      line("Door", [superAgent({ disabled_capability_ids: ["off", draft.id] })]),
    );

    expect(reasons(run)).toEqual({
      Door: "this workflow",
      Draft: "not published",
      Off: "disabled on this node",
      Helper: "not offered to agents",
      "Other door": "contains an orchestrator",
      Near: "contains an orchestrator",
      Far: "contains an orchestrator",
      Broken: "invalid snapshot",
    });
    expect(stepOf(run, "agent").input.capabilities_visible).toMatchObject([
      { tool_name: "uc_fine" },
    ]);
  });

  it("skips a workflow that is above the run", async () => {
    const project = await api.project();
    await project.model(({ toolNames: names, toolResults }) =>
      names.includes("uc_door") && toolResults.length === 0
        ? { calls: [call("uc_door")] }
        : { text: "Done." },
    );
    await project.publish(line("Door", [superAgent()]));
    const caller = await project.publish(line("Caller"));
    await api.save(caller, line("Caller", [agent({ tool_workflow_ids: ["door"] })]));
    const run = await api.run(caller, undefined, { draft: true });
    expect(reasons(await api.execution(run.children[0])).Caller).toBe("already in the call chain");
  });

  it("skips a workflow that waits for a person, directly or through one that it calls", () => {
    const withWaiting = {
      ...definitions,
      ask: { ...definitions.set, traits: ["waits_for_person"] },
    };
    const documents = {
      asks: line("Asks", [{ id: "ask", type: "ask" }, superAgent()]),
      calls: line("Calls", [agent({ tool_workflow_ids: ["asks", "calls"] })]),
      free: line("Free"),
    };
    const workflows = Object.keys(documents).map((id) => ({
      id,
      slug: id,
      name: id,
      everPublished: true,
      version: 1,
      snapshotId: id,
    }));
    const catalog = {
      workflows,
      workflowsByKey: new Map(workflows.map((it) => [it.id, it])),
      connectionKeys: new Set(),
      credentialKeys: new Set(),
      unstructured: new Map(),
    };
    const snapshots = new Map(
      Object.entries(documents).map(([id, it]) => [id, { ...analyze(it, withWaiting), id }]),
    );
    const verdicts = discover(buildOffer(catalog, snapshots).candidates, {
      workflowId: "",
      ancestors: [],
      disabled: [],
      maxCalls: 1,
    });
    expect(verdicts.map(({ reason }) => reason)).toEqual([
      "contains a human task",
      "contains a human task",
      null,
    ]);
  });

  it("is a plain agent when max_capability_calls is 0", async () => {
    const project = await api.project();
    const model = await project.model(turns());
    await project.publish(line("Leave"));
    const run = await project.run(
      line("Door", [superAgent({ instructions: "Be brief.", max_capability_calls: 0 })]),
    );
    expect(reasons(run).Leave).toBe("capabilities disabled");
    expect(model.requests[0].body.tools).toBeUndefined();
    expect(model.requests[0].body.messages).toEqual([
      { role: "system", content: expect.stringMatching(/^Be brief\.\n\nToday is .*$/) },
      { role: "user", content: "hi" },
    ]);
  });

  it("records what it could call although the project has no model", async () => {
    const project = await api.project();
    await project.publish(line("Leave"));
    const run = await project.run(line("Door", [superAgent()]));
    expect(run.error).toMatchObject({ code: "no_model", node_id: "agent" });
    expect(stepOf(run, "agent").input.capabilities_visible).toHaveLength(1);
  });
});

describe("tools", () => {
  it("have legal, distinct names that stay when another is switched off or unpublished", async () => {
    const project = await api.project();
    const model = await project.model(turns());
    const long = "x".repeat(60);
    for (const name of ["休暇", "経費", "a.b", "!!!", "???"]) await project.publish(line(name));
    const first = await project.publish(line("First", [], { slug: `${long}-z` }));
    await project.publish(line("Second", [], { slug: `${long}-a` }));
    const door = await project.publish(line("Door", [superAgent()]));
    await api.run(door);
    await project.run(line("Picky door", [superAgent({ disabled_capability_ids: [first.id] })]));
    await api.ok("POST", `/workflows/${first.id}/unpublish`);
    await api.run(door);

    const [all, switchedOff, unpublished] = model.requests.map(offered);
    expect(all).toEqual([
      "uc_xiuxia",
      "uc_jingfei",
      "uc_a-b",
      "uc_workflow",
      "uc_workflow-2",
      `uc_${"x".repeat(57)}`,
      `uc_${"x".repeat(55)}_2`,
    ]);
    expect(switchedOff).toEqual(all.toSpliced(5, 1));
    expect(unpublished).toEqual(switchedOff);
  });

  it("are never renamed by a later publication, whatever the slugs", () => {
    const slug = fc
      .tuple(fc.constantFrom(0, 54, 55, 56, 57, 70), fc.stringMatching(/^[x._23]{1,3}$/))
      .map(([length, tail]) => "x".repeat(length) + tail);
    const property = fc.property(fc.uniqueArray(slug, { maxLength: 25 }), (slugs) => {
      const names = toolNames(slugs);
      expect(new Set(names).size).toBe(slugs.length);
      for (const name of names) expect(name).toMatch(/^uc_[\w-]{1,57}$/);
      expect(toolNames(slugs.slice(0, -1))).toEqual(names.slice(0, -1));
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });

  it("cut a long description, make one up for none, and ask for a file's id at any depth", async () => {
    const project = await api.project();
    await project.publish(line("Long", [], { description: "d".repeat(2000) }));
    await project.publish(
      line("Scan", [
        start(fields({ pages: { type: "array", items: fields({ photo: "image" }) } })),
      ]),
    );
    const { data } = await api.ok("GET", `/projects/${project.id}/capabilities`);
    const [long, scan] = data.map(({ published }) => published.tool);
    expect(long.description).toHaveLength(1024);
    expect(scan.description).toBe("Run the 'Scan' workflow.");
    expect(scan.parameters.properties.pages.items.properties.photo).toEqual({
      type: "string",
      description: expect.stringMatching(/file_id.*Never make one up/),
    });
  });
});
