import { describe, expect, it } from "vitest";
import { installExample } from "@/lib/features/publishing/install-example";
import {
  agent,
  condition,
  end,
  fields,
  forEach,
  graph,
  humanTask,
  line,
  set,
  start,
  subWorkflow,
  superAgent,
} from "@/test/documents";
import { storeLargeProject } from "@/test/large-project";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

const impact = ({ id }, query = "") => api.ok("GET", `/workflows/${id}/impact?${query}`);
const impactOf = async (workflow, draft) => impact(await api.save(workflow, draft));
const effects = ({ agents }) =>
  agents.map((it) => `${it.workflow_name} ${it.effect} ${it.tool_name}: ${it.reason}`);
const broken = ({ breaks }) =>
  breaks.map((it) => `${it.workflow_name}/${it.node_id}: ${it.message}`);

describe("agents", () => {
  it("gain a new workflow, see its description change, and lose it", async () => {
    const project = await api.project();
    const door = await project.publish(line("Door", [superAgent({ name: "Desk" })]));
    await project.publish(line("Plain", [superAgent({ max_capability_calls: 0 })]));
    await project.draft(line("Unpublished", [superAgent()]));
    const rates = await project.draft(line("Rates"));
    await project.publish(line("Picky", [superAgent({ disabled_capability_ids: ["rates"] })]));
    expect((await impact(rates)).agents).toMatchObject([
      { workflow_id: door.id, node_id: "agent", node_name: "Desk", effect: "gains" },
    ]);

    await api.republish(rates, line("Rates"));
    await project.publish(line("Lister", [agent({ tool_workflow_ids: ["rates"] })]));
    expect(effects(await impactOf(rates, line("Rates", [set("inner")])))).toEqual([]);
    const described = line("Rates", [], { description: "Exchange rates." });
    const changed = ["Door changed uc_rates: description", "Lister changed uc_rates: description"];
    expect(effects(await impactOf(rates, described))).toEqual(changed);
    await api.republish(rates, described);
    expect(effects(await impact(rates, "version=1"))).toEqual(changed);
    expect(
      effects(await impactOf(rates, { ...described, ...line("Rates", [humanTask("ask")]) })),
    ).toEqual([
      "Door loses uc_rates: contains a human task",
      "Door loses uc_lister: contains a human task",
      "Picky loses uc_lister: contains a human task",
    ]);
    expect(effects(await impact(rates, "change=unpublish"))).toEqual([
      "Door loses uc_rates: not published",
      "Lister loses uc_rates: not published",
    ]);
  });

  it("see another tool renamed when its namesake is deleted, and lose the callers of that one", async () => {
    const project = await api.project();
    await project.publish(line("Door", [superAgent()]));
    const first = await project.publish(line("First", [], { slug: "a.b" }));
    await project.publish(line("Second", [], { slug: "a_b" }));
    await project.publish(line("Caller", [subWorkflow("a.b")]));
    expect(effects(await impact(first, "change=delete"))).toEqual([
      "Door loses uc_a_b: deleted",
      "Door changed uc_a_b: renamed from uc_a_b_2 to uc_a_b",
      "Door loses uc_caller: invalid snapshot",
    ]);
  });

  it("are told of any tool of a large project, since each can be found", async () => {
    const { id, doorId } = await storeLargeProject(80);
    const { data } = await api.ok("GET", `/projects/${id}/capabilities`);
    const late = data.find(({ slug }) => slug === "w79");
    const { agents } = await impact({ id: late.workflow_id }, "change=unpublish");
    expect(effects({ agents: agents.filter((it) => it.workflow_id === doorId) })).toEqual([
      "Door 1 loses uc_w79: not published",
    ]);
  });
});

describe("callers", () => {
  const callee = (
    input: Record<string, string | object>,
    output: unknown = { total: 1 },
    more = {},
  ) => line("Callee", [start(fields(input)), end(output)], more);

  it("break when what they send no longer fits, and not for what only a run knows", async () => {
    const project = await api.project();
    const target = await project.publish(callee({ n: "string", "note?": "string" }));
    const sends = (name, input) => project.publish(line(name, [subWorkflow("callee", { input })]));
    await sends("Literal", { n: "seven", note: "x" });
    await sends("Typed", { n: "{{ input.message }}" });
    await sends("Unknown", { n: "{{ vars.n }}" });
    await sends("Whole", "{{ input }}");
    await project.publish(line("Each", [forEach("callee", { source: "input.message" })]));
    const faults = async (input) =>
      broken(await impactOf(target, callee(input))).map((it) => it.replace(/ What.*fits:/, ""));

    expect(await faults({ n: "integer", "note?": "string" })).toEqual([
      "Literal/sub: n must be a whole number.",
      "Typed/sub: n must be a whole number.",
    ]);
    expect(await faults({ n: { type: "string", enum: ["one"] } })).toEqual([
      'Literal/sub: n must be one of: "one". note is no longer one of its fields.',
    ]);
    const choice = { anyOf: [{ type: "integer" }, { type: "string", pattern: "^s" }] };
    expect(await faults({ n: choice, "note?": "string", "more?": "string" })).toEqual([]);
    expect(await faults({ n: "string", note: "string" })).toEqual([
      "Typed/sub: note is required.",
      "Unknown/sub: note is required.",
      "Each/each: note is required.",
    ]);
  });

  it("break when they read an output that is gone, even through another workflow", async () => {
    const project = await api.project();
    const target = await project.publish(callee({}, { total: 1, by: { name: "x" } }));
    const reads = (name, output, call = subWorkflow("callee")) =>
      project.publish(line(name, [call, end(output)]));
    await reads("Direct", "{{ sub.total }}");
    await reads("Nested", "Hello {{ previous.by.name }}");
    await reads("Fallback", "{{ sub.total ?? 0 }}");
    await reads("Already", "{{ sub.never }}");
    await reads(
      "Each",
      "{{ each.results[0].total }}",
      forEach("callee", { source: "input.message" }),
    );
    await reads("Relay", undefined);
    await reads("Far", "{{ sub.total }}", subWorkflow("relay"));

    expect(broken(await impactOf(target, callee({}, { sum: 1, by: {} })))).toEqual([
      'Direct/sub: "end" reads sub.total, which "Callee" would no longer give.',
      'Nested/sub: "end" reads previous.by.name, which "Callee" would no longer give.',
      'Each/each: "end" reads each.results[0].total, which "Callee" would no longer give.',
      'Far/sub: "end" reads sub.total, which "Relay" would no longer give.',
    ]);
    expect(broken(await impactOf(target, callee({}, "{{ vars.anything }}")))).toEqual([]);
    const nodes = [
      start(fields({})),
      condition("if", "vars.a", "exists"),
      end({}, "a"),
      end({ total: 1, by: "{{ vars.b }}" }, "b"),
    ];
    const twoEnds = await impactOf(
      target,
      graph("Callee", nodes, ["start > if:yes > a", "if:else > b"]),
    );
    expect(twoEnds).toMatchObject({ blocked: false, breaks: [] });
  });

  it("break when what they name goes away or closes their way in", async () => {
    const project = await api.project();
    const target = await project.publish(callee({}));
    await project.publish(line("Sub", [subWorkflow(target.id)]));
    await project.publish(line("Lister", [agent({ tool_workflow_ids: ["callee"] })]));
    await project.publish(line("Task", [humanTask("ask", { notify_workflow_id: "callee" })]));
    await project.publish(line("Door", [superAgent({ disabled_capability_ids: ["callee"] })]));
    const names = ({ breaks }) => breaks.map((it) => it.workflow_name);
    const only = (via) => impactOf(target, callee({}, {}, { access: { via: [via] } }));

    expect(names(await impact(target, "change=unpublish"))).toEqual(["Sub", "Lister", "Task"]);
    expect(broken(await impact(target, "change=delete"))[0]).toBe(
      'Sub/sub: It calls "Callee", which would no longer exist.',
    );
    expect(names(await only("agent"))).toEqual(["Sub", "Task"]);
    expect(broken(await only("workflow"))).toEqual([
      'Lister/agent: It has "Callee" as a tool, whose access.via would leave out agent.',
    ]);
    expect(broken(await impactOf(target, callee({ channel: "string" })))[1]).toMatch(
      /^Task.*channel is required/,
    );
  });
});

describe("advice", () => {
  it("has none for the example, and warns of a look-alike until its description is mended", async () => {
    await installExample();
    const { project_id } = await api.ok("GET", "/workflows/expense-policy");
    const path = `/projects/${project_id}/workflows`;
    for (const workflow of (await api.ok("GET", path)).data)
      expect((await impact(workflow)).advice, workflow.name).toEqual([]);

    const travel = (description) => line("Travel costs", [], { description });
    const draft = await api.ok(
      "POST",
      path,
      travel("The daily allowance and hotel limit for a trip."),
    );
    const words = ["daily", "allowance", "hotel", "limit", "trip", "travel"];
    expect((await impact(draft)).advice).toMatchObject([
      { code: "look_alike", workflow_name: "Expense policy", words },
    ]);
    const mended = await impactOf(draft, travel("What a taxi from the airport costs in a city."));
    expect(mended.advice).toEqual([]);
    expect(effects(mended)).toContain("Front door gains uc_travel-costs: null");
  });

  it("tells opposite actions apart, and names what is undescribed", async () => {
    const project = await api.project();
    await project.publish(line("Open ticket", [], { description: "Opens a support ticket." }));
    const close = await project.draft(
      line("Close ticket", [], { description: "Closes a support ticket." }),
    );
    expect((await impact(close)).advice).toEqual([]);
    const bare = line("Bare", [start(fields({ a: "string", b: { enum: [1] }, c: "number" }))]);
    expect((await impactOf(close, bare)).advice).toMatchObject([
      { code: "missing_description" },
      { code: "undescribed_parameters", words: ["a", "c"] },
    ]);
  });
});

it("gives a draft with problems only advice, and refuses a bad question", async () => {
  const project = await api.project();
  await project.publish(line("Door", [superAgent()]));
  const workflow = await project.publish(line("Rates"));
  expect(await impactOf(workflow, { name: 5, nodes: "none" })).toMatchObject({
    blocked: true,
    agents: [],
    advice: [{ code: "missing_description" }],
  });
  expect((await impact(workflow, "change=delete")).agents).toHaveLength(1);
  const status = async (query) =>
    (await api.call("GET", `/workflows/${workflow.id}/impact?${query}`)).status;
  const queries = ["change=rename", "version=x", "change=delete&version=1", "version=9"];
  expect(await Promise.all(queries.map(status))).toEqual([422, 422, 422, 404]);
});
