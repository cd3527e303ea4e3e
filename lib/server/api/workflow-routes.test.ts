import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { agent, end, line, set, superAgent } from "@/test/documents";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();

const saying = (text, more = {}) => line("Say", [end(text)], more);

describe("drafts", () => {
  it("are made from JSON or YAML, and kept as typed, down to the order of keys", async () => {
    const project = await api.project();
    const document = line("Per-diem", [set("a", { zebra: 1, ant: 2 })]);
    const fromJson = await project.draft(document);
    const fromYaml = await api.call(
      "POST",
      `/projects/${project.id}/workflows`,
      stringify(document),
      { "content-type": "application/yaml" },
    );
    expect(fromJson).toMatchObject({
      slug: "per-diem",
      revision: 1,
      published_version: null,
      problems: [],
    });
    expect(fromYaml).toMatchObject({ status: 201, body: { slug: "per-diem-2", draft: document } });
    expect(JSON.stringify((await api.ok("GET", `/workflows/${fromJson.id}`)).draft)).toBe(
      JSON.stringify(document),
    );
  });

  it("sent as JSON are read as typed, or refused with the line", async () => {
    const path = `/projects/${(await api.project()).id}/workflows`;
    const send = (text) => api.call("POST", path, text, { "content-type": "application/json" });
    expect(await send('// A note\r\n{ "name": "Typed", "nodes": [], }')).toMatchObject({
      status: 201,
      body: { slug: "typed" },
    });
    expect(await send('{\n"nodes": [],\n"name": “Curly”\n}')).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringMatching(/^Line 3 .*curly quotes/) } },
    });
  });

  it("with problems are kept, but can be neither run nor published", async () => {
    const document = line("Broken", [
      agent({ llm_config_id: "nope", tool_workflow_ids: ["nothing"], instructons: "" }),
    ]);
    const workflow = await (await api.project()).draft(document);
    expect(workflow.draft).toEqual(document);
    expect(workflow.problems.map(({ code }) => code)).toEqual([
      "unknown_key",
      "unknown_connection",
      "unknown_workflow",
    ]);
    const refusal = { status: 422, body: { error: { problems: workflow.problems } } };
    expect(await api.call("POST", `/workflows/${workflow.id}/publish`)).toMatchObject(refusal);
    expect(
      await api.call("POST", `/workflows/${workflow.id}/executions`, { draft: true }),
    ).toMatchObject(refusal);
  });

  it("cannot name a workflow of another project", async () => {
    const foreign = await (await api.project()).publish(line("Foreign"));
    const { problems } = await (
      await api.project()
    ).draft(line("Door", [superAgent({ disabled_capability_ids: [foreign.id] })]));
    expect(problems).toMatchObject([
      { code: "unknown_workflow", node_id: "agent", path: "config.disabled_capability_ids.0" },
    ]);
  });

  it("take one of two saves from the same revision, and refuse the other", async () => {
    const { id } = await (await api.project()).draft(saying("a"));
    const replies = await Promise.all(
      ["b", "c"].map((text) =>
        api.call("PUT", `/workflows/${id}`, { revision: 1, draft: saying(text) }),
      ),
    );
    const [saved, refused] = replies.sort((a, b) => a.status - b.status);
    expect(refused).toMatchObject({ status: 409, body: { error: { code: "stale_revision" } } });
    expect(await api.ok("GET", `/workflows/${id}`)).toMatchObject({
      revision: 2,
      draft: saved.body.draft,
    });
  });
});

describe("slugs", () => {
  it("are distinct for workflows of one name made at once, and stay through a rename", async () => {
    const project = await api.project();
    const made = await Promise.all([1, 2, 3].map(() => project.draft(line("é".repeat(150)))));
    expect(new Set(made.map(({ slug }) => slug))).toEqual(
      new Set(["e".repeat(100), `${"e".repeat(98)}-2`, `${"e".repeat(98)}-3`]),
    );
    expect(await api.save(made[0], line("Other"))).toMatchObject({
      name: "Other",
      slug: made[0].slug,
    });
  });

  it("that are taken are a 409 for a new workflow and a problem in a draft", async () => {
    const project = await api.project();
    await project.draft(line("Taken"));
    expect(
      (
        await api.call(
          "POST",
          `/projects/${project.id}/workflows`,
          line("New", [], { slug: "taken" }),
        )
      ).status,
    ).toBe(409);
    const saved = await api.save(
      await project.draft(line("New")),
      line("New", [], { slug: "taken" }),
    );
    expect(saved).toMatchObject({ slug: "new", problems: [{ code: "slug_taken" }] });
  });

  it("stay while a published workflow names them, so that a disabled capability stays disabled", async () => {
    const project = await api.project();
    const danger = await project.draft(line("Danger"));
    await project.publish(line("Door", [superAgent({ disabled_capability_ids: ["danger"] })]));
    const saved = await api.save(danger, line("Danger", [], { slug: "harmless" }));
    expect(saved).toMatchObject({ slug: "danger", problems: [{ code: "slug_in_use" }] });
  });

  it("of a published workflow change with its next publish, and work in place of its id", async () => {
    const workflow = await (await api.project()).publish(saying("a", { slug: "before" }));
    expect((await api.save(workflow, saying("a", { slug: "after" }))).slug).toBe("before");
    await api.ok("POST", "/workflows/before/publish");
    expect((await api.ok("GET", "/workflows/after")).id).toBe(workflow.id);
    await (await api.project()).draft(saying("a", { slug: "after" }));
    expect((await api.call("DELETE", "/workflows/after")).body.error.code).toBe("ambiguous_slug");
  });
});

describe("versions", () => {
  it("are published, rolled back and unpublished, while the draft stays apart", async () => {
    const workflow = await (await api.project()).publish(saying("one"));
    const path = `/workflows/${workflow.id}`;
    expect((await api.save(workflow, saying("two"))).has_unpublished_changes).toBe(true);
    expect(await api.run(workflow)).toMatchObject({ version: 1, output: "one" });
    expect(await api.run(workflow, undefined, { draft: true })).toMatchObject({
      version: null,
      output: "two",
    });

    expect(await api.ok("POST", `${path}/publish`, { note: "Second" })).toEqual({ version: 2 });
    expect((await api.ok("GET", path)).has_unpublished_changes).toBe(false);
    expect((await api.run(workflow)).output).toBe("two");

    expect(await api.ok("POST", `${path}/publish`, { version: 1 })).toEqual({ version: 1 });
    expect((await api.run(workflow)).output).toBe("one");
    expect((await api.ok("GET", path)).draft).toEqual(saying("two"));
    expect((await api.ok("GET", `${path}/versions`)).data).toMatchObject([
      { version: 2, published: false, note: "Second", author: "the admin key" },
      { version: 1, published: true },
    ]);
    expect((await api.call("POST", `${path}/publish`, { version: 9 })).status).toBe(404);

    await api.ok("POST", `${path}/unpublish`);
    expect((await api.call("POST", `${path}/executions`, {})).body.error.code).toBe(
      "not_published",
    );
  });

  it("are made once of a draft, however often it is published", async () => {
    const { id } = await (await api.project()).draft(saying("a"));
    const replies = await Promise.all(
      [1, 2, 3].map(() => api.ok("POST", `/workflows/${id}/publish`)),
    );
    expect(replies.map(({ version }) => version).sort()).toEqual([1, 1, 1]);
    expect(await api.ok("POST", `/workflows/${id}/publish`)).toEqual({ version: 1 });
    expect((await api.ok("GET", `/workflows/${id}/versions`)).data).toHaveLength(1);
  });

  it("are not made from a draft that has moved past the revision given", async () => {
    const workflow = await (await api.project()).draft(saying("a"));
    await api.save(workflow, saying("b"));
    expect(
      (await api.call("POST", `/workflows/${workflow.id}/publish`, { revision: 1 })).status,
    ).toBe(409);
  });
});
