import { expect, it } from "vitest";
import {
  condition,
  end,
  fields,
  graph,
  humanTask,
  line,
  start,
  subWorkflow,
} from "@/test/documents";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

const store = (operation: string, config = {}) => ({
  id: "store",
  type: "store",
  config: { operation, key: "a/b_c", ...config },
});
const takesList = start(fields({ list: "array", "fail?": "boolean" }));
const filter = (config = { by: "id" }) => store("filter_new", { items: "input.list", ...config });
const rows = (...ids: unknown[]) => ids.map((id) => ({ id }));

it("keeps a value for the project, which the API shows and changes and a replay does not", async () => {
  const project = await api.project();
  const get = await project.publish(line("Get", [store("get", { default: 0 })]));
  const path = `/projects/${project.id}/store`;
  expect((await api.run(get)).output).toEqual({ value: 0, found: false });
  const written = await project.run(line("Set", [store("set", { value: "{{ input }}" })]));
  expect((await api.run(get)).output).toEqual({ value: { message: "hi" }, found: true });
  expect((await (await api.project()).run(line("Other", [store("get")]))).output.found).toBe(false);

  await api.ok("PUT", `${path}/a%2Fb_c`, { value: null });
  await api.ok("PUT", `${path}/bxc`, { value: 1 });
  await api.ok("POST", `/executions/${written.id}/replay`, { wait: true });
  expect((await api.run(get)).output).toEqual({ value: null, found: true });
  expect((await api.ok("GET", `${path}?search=B_C`)).data).toMatchObject([{ key: "a/b_c" }]);
  expect((await api.call("PUT", `${path}/big`, { value: "x".repeat(300_000) })).status).toBe(422);
  await project.run(line("Delete", [store("delete")]));
  expect((await api.run(get)).output.found).toBe(false);
});

it("passes each item once, also among runs at the same time, and a draft takes none", async () => {
  const project = await api.project();
  const workflow = await project.publish(line("New", [takesList, filter()]));
  const fresh = async (list, more?) => (await api.run(workflow, { list }, more)).output.items;
  expect(await fresh(rows(1), { draft: true })).toEqual(rows(1));
  expect(await fresh(rows(2, 1, 2))).toEqual(rows(2, 1));
  expect(await fresh(rows("1", 3), { draft: true })).toEqual(rows(3));

  const many = rows(...Array.from({ length: 500 }, (_, index) => `n${index}`));
  const passed = await Promise.all([fresh(many), fresh(many.toReversed()), fresh(many)]);
  expect(passed.flat()).toHaveLength(500);
  expect((await api.run(workflow, { list: [{ id: 9 }, {}] })).error.message).toContain("Item 2");

  const whole = await project.publish(line("Whole", [takesList, filter({})]));
  const list = [{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 2 }];
  expect((await api.run(whole, { list })).output.count).toBe(2);
});

it("forgets the items of a run that fails or is cancelled, even those of a child that succeeded", async () => {
  const project = await api.project();
  const child = await project.publish(line("Child", [takesList, filter()]));
  const sub = subWorkflow(child.id, { input: { list: "{{ input.list }}" } });
  const stop = { id: "stop", type: "fail", config: { message: "No." } };
  const nodes = [takesList, sub, condition("check", "input.fail", "exists"), stop, end()];
  const paths = ["start > sub > check:yes > stop", "check:else > end"];
  const parent = await project.publish(graph("Parent", nodes, paths));
  const list = rows(1, 2);
  expect((await api.run(parent, { list, fail: true })).status).toBe("failed");
  const waiting = await project.run(line("Asks", [takesList, filter(), humanTask("ask")]), {
    list,
  });
  await api.ok("POST", `/executions/${waiting.id}/cancel`);

  expect((await api.run(parent, { list })).output.count).toBe(2);
  expect((await api.run(parent, { list })).output.count).toBe(0);
  await api.ok("DELETE", `/projects/${project.id}/store/a%2Fb_c`);
  expect((await api.run(parent, { list })).output.count).toBe(2);
});
