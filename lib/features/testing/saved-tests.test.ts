import { expect, it } from "vitest";
import { startExecution } from "@/lib/features/executions/start";
import { newMember } from "@/test/accounts";
import {
  agent,
  condition,
  end,
  fields,
  forEach,
  graph,
  http,
  humanTask,
  line,
  set,
  start,
  subWorkflow,
  turns,
} from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { samplePdf } from "@/test/sample-files";
import { startService } from "@/test/web-service";

const api = useRuntime();
const save = ({ id }, body?) => api.call("POST", `/executions/${id}/save-as-test`, body);
const code = (id, code) => ({ id, type: "code", config: { code } });

async function failuresOf(workflow, document?) {
  const { tests } = (await api.ok("GET", `/workflows/${workflow.id}`)).draft;
  if (document) await api.save(workflow, { ...document, tests });
  const { results } = await api.ok("POST", `/workflows/${workflow.id}/test`);
  expect(results).toHaveLength(1);
  return results[0].failures.map(({ message }) => message).join(" ");
}

it("fails once the answer, the way taken, a request or a stubbed node's reference is wrong", async () => {
  const reply = { body: { id: "P-1", rate: 2 } };
  const [project, service] = [await api.project(), await startService(() => reply)];
  const pay = ({ op = "gt", answer = "Paid.", sum = "input.sum", title = "rate.body.rate" } = {}) =>
    graph(
      "Pay",
      [
        start(fields({ sum: "number", tip: "number" })),
        http("rate", service.url),
        condition("large", "input.sum", op, 100),
        humanTask("ask", { title: `At {{ ${title} }}` }),
        http("post", service.url, { method: "POST", body: { sum: `{{ ${sum} }}` } }),
        end({ answer }),
        end({ answer }, "other"),
      ],
      ["start > rate > large:yes > ask > post > end", "large:else > other"],
    );
  const workflow = await project.publish(pay());
  const real = await api.start(workflow, { sum: 777, tip: 1 }, { wait: true });
  await api.answer((await project.tasks())[0]);
  await save(await api.final(real));

  expect(await failuresOf(workflow)).toBe("");
  expect(await failuresOf(workflow, pay({ answer: "WRONG" }))).toContain('but it was "WRONG"');
  expect(await failuresOf(workflow, pay({ op: "lte" }))).toContain('"post" runs, but it did not');
  expect(await failuresOf(workflow, pay({ sum: "input.tip" }))).toContain('"post" has the body');
  expect(await failuresOf(workflow, pay({ sum: "rate.body.rat" }))).toContain("rat finds nothing");
  expect(await failuresOf(workflow, pay({ title: "rate.body.x" }))).toContain("x finds nothing");
  expect(service.requests).toHaveLength(2);
});

it("expects all of an output but what a model, the clock or the run's id decided", async () => {
  const project = await api.project();
  await project.model(turns({ text: "Anything." }));
  const twice = code("twice", "return { n: input.n * 2 };");
  await project.publish(line("Twice", [start(fields({ n: "number" })), twice]));
  await project.publish(line("Echo", [set("echo", { said: "{{ input.message }}" })]));
  const output = {
    "the sum": "{{ each.results }}",
    model: { text: "{{ copy.text }}", fixed: "yes" },
    now: "{{ clock.now }}",
    run: "{{ run.id }}",
  };
  const nodes = [
    start(fields({ message: "string", list: "array" })),
    forEach("twice"),
    subWorkflow("echo", { input: { message: "{{ input.message }}" } }),
    code("clock", "return { now: Date.now() };"),
    agent(),
    set("copy", { text: "{{ previous.response }}" }),
    end(output),
  ];
  const workflow = await project.publish(line("Mixed", nodes));
  const { test } = (await save(await api.run(workflow, { message: "hi", list: [1, 2] }))).body;
  expect(test.expect.output).toEqual([
    { left: '["the sum"]', op: "eq", right: [{ n: 2 }, { n: 4 }] },
    { left: "model.fixed", op: "eq", right: "yes" },
  ]);
  expect(test.expect.calls).toContainEqual({ slug: "echo", arguments: { message: "hi" } });
  expect(await failuresOf(workflow)).toBe("");
});

it("holds the run's files, and passes after they are deleted", async () => {
  const project = await api.project();
  const model = await project.model(turns());
  const read = { id: "read", type: "extract", config: { source: "input.bill" } };
  const output = { text: "{{ read.text }}", file: "{{ input.bill }}" };
  const nodes = [start(fields({ bill: "file", message: "string" })), agent(), read, end(output)];
  const workflow = await project.publish(line("Bills", nodes));
  const bill = await project.upload("bill.pdf", samplePdf("Total 40 EUR"));
  const note = await project.upload("note.txt", "Pay by Friday");
  await save(await api.run(workflow, { bill: bill.id, message: "hi" }, { attachments: [note.id] }));
  for (const { id } of [bill, note]) await api.ok("DELETE", `/files/${id}`);
  expect(await failuresOf(workflow)).toBe("");
  expect(model.requests).toHaveLength(2);
  expect(JSON.stringify(model.requests[1].body)).toContain("Pay by Friday");

  const written = {
    name: "Written",
    input: { bill: "bill", message: "hi" },
    files: [{ id: "bill", name: "bill.txt", text: "Total 7 EUR" }],
    expect: { output: [{ left: "text", op: "contains", right: "7 EUR" }] },
  };
  await api.save(workflow, line("Bills", nodes, { tests: [written] }));
  expect(await failuresOf(workflow)).toBe("");
});

it("masks secrets wherever they stand, and copies a member's run only as it was edited", async () => {
  const body = {
    name: "Ann Lee",
    auth: { accessToken: "t0ps3cret" },
    link: "https://files.example/a?sig=abcd1234&page=2",
    note: "Use t0ps3cret or sk-live-0123456789abcdefgh.",
  };
  const [project, service] = [await api.project(), await startService(() => ({ body }))];
  const post = http("post", `${service.url}/{{ get.body.auth.accessToken }}`, { method: "POST" });
  const output = { name: "{{ get.body.name }}", key: "{{ get.body.auth.accessToken }}" };
  const workflow = await project.publish(
    line("Look up", [http("get", service.url), post, end(output)]),
  );
  const { actor } = await newMember(project, "member");
  const started = await startExecution(
    actor,
    workflow.id,
    { input: { message: "hi" } },
    { trigger: "api" },
  );
  const real = await api.final(started);

  const { error } = (await save(real)).body;
  expect(error.code).toBe("review_needed");
  expect((await api.ok("GET", `/workflows/${workflow.id}`)).draft.tests).toBeUndefined();
  const { test, needs_review } = await api.ok("GET", `/executions/${real.id}/as-test`);
  expect(needs_review).toBe(true);
  expect(JSON.stringify(test)).not.toMatch(/t0ps3cret|abcd1234|sk-live/);
  expect(test.stubs.get.body.link).toBe("https://files.example/a?sig=[redacted]&page=2");

  await save(real, { test: JSON.parse(JSON.stringify(test).replaceAll("Ann Lee", "Somebody")) });
  expect(JSON.stringify(await api.ok("GET", `/workflows/${workflow.id}`))).not.toContain("Ann Lee");
  expect(await failuresOf(workflow)).toBe("");
});
