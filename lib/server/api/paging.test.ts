import fc from "fast-check";
import { expect, it } from "vitest";
import { line } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { byName, pageOf } from "./paging";

const api = useRuntime();

it("sends each lasting item once, whatever is added and deleted between pages", () => {
  const names = fc.uniqueArray(fc.oneof(fc.string(), fc.constantFrom("é", "e\u0301", "a", "A")));
  const property = fc.property(names, fc.integer({ min: 1, max: 3 }), (all, limit) => {
    let items = all.map((name) => ({ name, id: "lasting" }));
    const seen = [];
    for (let cursor = ""; cursor !== null;) {
      const page = pageOf(items, { cursor, limit: String(limit) }, byName);
      seen.push(...page.data.filter(({ id }) => id === "lasting").map(({ name }) => name));
      items = [
        { name: "", id: `!${cursor.length}` },
        ...items.filter((it) => it !== page.data.at(-1)),
      ];
      cursor = page.next_cursor;
    }
    expect(seen.sort()).toEqual([...all].sort());
  });
  fc.assert(property, { seed: 7 });
});

it("pages each list of a project to the same items as it has whole", async () => {
  const project = await api.project();
  const at = `/projects/${project.id}`;
  const workflow = await project.publish(line("First"));
  for (const name of ["b", "C", "a"]) {
    await api.project();
    await project.publish(line(name));
    await api.republish(workflow, line(`First ${name}`));
    await api.ok("POST", `${at}/variables`, { name, value: 1 });
    await api.ok("POST", `${at}/llm-configs`, { name, api: "offline" });
  }
  const lists = ["workflows", "variables", "llm-configs", "capabilities", "chat-workflows"];
  const others = ["/projects", "/templates", `/workflows/${workflow.id}/versions`];
  for (const path of [...lists.map((list) => `${at}/${list}`), ...others]) {
    const whole = await api.ok("GET", path);
    expect([path, whole.next_cursor, whole.data.length > 2]).toEqual([path, null, true]);
    const pages = [];
    for (let cursor = ""; cursor !== null; cursor = pages.at(-1).next_cursor) {
      pages.push(await api.ok("GET", `${path}?limit=2&cursor=${cursor}`));
    }
    expect(pages).toHaveLength(Math.ceil(whole.data.length / 2));
    expect(new Set(pages.flatMap(({ data }) => data))).toEqual(new Set(whole.data));
  }
});

it.each([
  ["cursor=AAAA", 400],
  [`cursor=${Buffer.from("[1,2,3]").toString("base64url")}`, 400],
  ["limit=0", 422],
  ["limit=201", 422],
])("refuses %s", async (query, status) => {
  expect((await api.call("GET", `/templates?${query}`)).status).toBe(status);
});
