import { expect, it, vi } from "vitest";
import { database } from "@/lib/platform/db/client";
import { newKey } from "@/test/accounts";
import type { Body } from "@/test/api-client";
import { end, http, line, subWorkflow } from "@/test/documents";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

it("filters, sorts and pages the list, and searches inside nodes for builders alone", async () => {
  const project = await api.project();
  const secret = {
    name: "Payroll token",
    type: "bearer",
    token: "a token",
    origins: ["https://hr.example.test"],
  };
  const { id: credential } = await api.ok("POST", `/projects/${project.id}/credentials`, secret);
  const fetching = http("fetch", "https://hr.example.test/v2/Leave", { credential });
  const leave = await project.publish(line("Leave", [fetching], { tags: ["hr"] }));
  await api.run(await project.publish(line("Menu", [], { tags: ["food"] })));
  await project.draft(line("Badge", [], { tags: ["hr"] }));
  const list = (query: string, as = api) =>
    as.ok("GET", `/projects/${project.id}/workflows?${query}`);
  const names = async (query: string, as = api) =>
    (await list(query, as)).data.map(({ name }: Body) => name).join();

  expect(await names("tag=hr")).toBe("Badge,Leave");
  expect(await names("tag=hr&status=draft")).toBe("Badge");
  expect(await names("sort=last_run")).toBe("Menu,Badge,Leave");
  const { next_cursor } = await list("sort=last_run&limit=1");
  expect(await names(`sort=last_run&cursor=${next_cursor}`)).toBe("Badge,Leave");
  expect(await names("search=payroll TOKEN")).toBe("Leave");
  expect(await names("search=%25")).toBe("");
  expect(await names("search=example.test", (await newKey(project, "member")).api)).toBe("");

  await api.save(leave, line("Leave"));
  expect(await names("status=changed")).toBe("Leave");
  expect((await list("search=v2/leave")).data[0].matches).toEqual([
    { node_id: "fetch", excerpt: "https://hr.example.test/v2/Leave", in_draft: false },
  ]);
});

it("tags and publishes many, callers after what they call, and says which it could not", async () => {
  const project = await api.project();
  await project.draft(line("Caller", [subWorkflow("callee")], { tags: ["old", "it"] }));
  await project.draft(line("Callee"));
  await project.draft({ name: "Broken", nodes: [] });
  await project.draft(line("Odd", [], { tags: "hr" }));
  const workflows = ["caller", "callee", "broken", "odd", "none"];
  const change = { workflows, add_tags: ["hr"], remove_tags: ["old"], publish: true };
  for (let press = 0; press < 2; press++) {
    const { data } = await api.ok("POST", `/projects/${project.id}/workflows/bulk`, change);
    expect(data.map(({ error }: Body) => error?.code)).toEqual([
      undefined,
      undefined,
      "invalid_workflow",
      "invalid_workflow",
      "not_found",
    ]);
  }
  expect((await api.ok("GET", `/projects/${project.id}/workflows?tag=hr`)).data).toMatchObject([
    { name: "Broken", published_version: null },
    { name: "Callee", published_version: 1 },
    { name: "Caller", published_version: 1, tags: ["it", "hr"], has_unpublished_changes: false },
  ]);
});

const publishAll = async (project: Body, workflows: string[]) => {
  const body = { workflows, publish: true };
  const { data } = await api.ok("POST", `/projects/${project.id}/workflows/bulk`, body);
  return data.map(({ error }: Body) => error?.code ?? "published");
};

it("reads the project once to publish a chain of callers", async () => {
  const project = await api.project();
  const slugs = ["a", "b", "c", "d", "e"];
  for (const [index, slug] of slugs.entries())
    await project.draft(line(slug, index < 4 ? [subWorkflow(slugs[index + 1])] : []));
  const query = vi.spyOn(database().pool, "query");
  expect(await publishAll(project, slugs)).toEqual(Array(5).fill("published"));
  const wide = query.mock.calls.filter(([text]) => /w\.project_id = \$1/.test(String(text)));
  query.mockRestore();
  // The catalog unless it is cached, and the list of the workflows that have tests.
  expect([1, 2]).toContain(wide.length);
});

it("holds back only those that fail a test, break a caller's, or need one that does", async () => {
  const project = await api.project();
  const giving = (name: string, word: string, more = {}) => line(name, [end({ word })], more);
  const tests = [{ name: "Works", input: { message: "hi" }, expect: {} }];
  const relied = await project.publish(giving("Relied", "yes"));
  await project.publish(
    line("Tested", [subWorkflow("relied", { input: tests[0].input })], { tests }),
  );
  await api.save(relied, giving("Relied", "yes", { access: { groups: ["Finance"] } }));
  await project.draft(
    giving("Failing", "no", { tests: [{ ...tests[0], expect: { status: "failed" } }] }),
  );
  await project.draft(line("Needy", [subWorkflow("failing")]));
  await project.draft(giving("Good", "yes", { tests }));
  expect(await publishAll(project, ["needy", "failing", "relied", "good"])).toEqual([
    "invalid_workflow",
    "tests_failed",
    "tests_failed",
    "published",
  ]);
  const { data } = await api.ok("GET", `/projects/${project.id}/workflows`);
  expect(data.map((it: Body) => it.published_version)).toEqual([null, 1, null, 1, 1]);
});
