import { describe, expect, it } from "vitest";
import { blankWorkflow } from "@/lib/core/workflow/blank-workflow";
import { erasePerson } from "@/lib/features/privacy/erase-person";
import { prisma } from "@/lib/platform/db/client";
import { newMember } from "@/test/accounts";
import { offlineProject, stepOf, type Body } from "@/test/api-client";
import { PARKING, edit } from "@/test/authoring";
import { call, end, line, set, turns } from "@/test/documents";
import { storeGap } from "@/test/gaps";
import type { Script } from "@/test/model-server";
import { useServedApi } from "@/test/served-api";
import { gate, startService } from "@/test/web-service";
import { proposeFix } from "./from-failure";
import { proposeForGap } from "./from-gap";
import { closeProposal, getProposal, startProposal } from "./proposals";

const served = useServedApi();
const { api } = served;
const REQUEST = { request: "Say where visitors park." };
const BROKEN = edit({ nodes: [{ id: "end", config: { output: "{{ nowhere.x }}" } }] });

async function setUp(script: Script, document: object = blankWorkflow("Parking", "")) {
  const project = await api.project();
  const model = await project.model(script);
  const { actor } = await newMember(project, "builder");
  const workflow = await project.draft(document);
  const start = async (key = "key") => ({
    id: (await startProposal(actor, key, workflow.id, REQUEST)).execution_id,
  });
  const proposal = (): Promise<Body> => getProposal(actor, workflow.id);
  const propose = async () => ({ run: await api.final(await start()), ...(await proposal()) });
  const results = () => model.requests.at(-1).toolResults;
  const stored = () => api.ok("GET", `/workflows/${workflow.id}`);
  return { project, model, actor, workflow, start, proposal, propose, results, stored };
}

/** A model that gives its answers only once it is let go. */
function held(script: Script) {
  const { opened, open } = gate();
  const waiting: Script = (request) => opened.then(() => script(request));
  return { script: waiting, letGo: open };
}

describe("the author", () => {
  it("reads, edits and tests a copy, and leaves the stored draft as it is", async () => {
    const { propose, results, stored, workflow, project } = await setUp(
      turns(
        [call("read_schemas", { names: ["http", "test"] }), call("read_project", {})],
        [edit(PARKING)],
        [call("test_draft", { input: { message: "hi" } }), call("publish", {})],
        { text: "Added an answer." },
      ),
    );
    const { run, result, calls } = await propose();
    expect(result).toMatchObject({
      summary: "Added an answer.",
      problems: [],
      base: workflow.draft,
    });
    expect(result.draft.edges).toEqual(PARKING.edges);
    expect(calls).toEqual(["read_schemas", "read_project", "edit_draft", "test_draft", "publish"]);
    const [schemas, listed, edited, tested] = results()
      .slice(0, 4)
      .map((it) => JSON.parse(it));
    expect(schemas.http.config_schema.properties).toHaveProperty("url");
    expect(listed.workflows).toMatchObject([{ slug: "parking", published: false }]);
    expect(edited).toEqual({ saved: true, problems: [] });
    expect(tested).toMatchObject({ passed: true, output: PARKING.nodes[0].config.values });
    expect(results()[4]).toContain("There is no such tool");

    expect(await stored()).toMatchObject({
      revision: 1,
      draft: workflow.draft,
      published_version: null,
    });
    expect(run).toMatchObject({ trigger: "author", workflow_name: "Author: Parking" });
    expect(stepOf(run, "author").usage.own.input_tokens).toBe(40);
    expect((await api.call("POST", `/executions/${run.id}/replay`, {})).status).toBe(422);
    const { problems } = await project.draft(line("Own", [{ id: "author", type: "author" }]));
    expect(problems).toMatchObject([{ code: "unknown_node_type" }]);
  });

  it("is sent back while problems remain", async () => {
    const mend = edit({ nodes: [{ id: "end", config: { output: null } }] });
    const { propose, model } = await setUp(
      turns([BROKEN], { text: "Done." }, [mend], { text: "Mended." }),
    );
    expect((await propose()).result).toMatchObject({ summary: "Mended.", problems: [] });
    expect(model.requests[2].body.messages.at(-1).content).toMatch(/still has problems[^]*nowhere/);
  });

  it("is sent back three times at most, and what remains is reported", async () => {
    const { propose, model } = await setUp(turns([BROKEN]));
    const { run, result } = await propose();
    expect(model.requests).toHaveLength(5);
    expect(result.problems).toMatchObject([{ node_id: "end" }]);
    expect(run.warnings).toMatchObject([{ code: "problems_remain" }]);
  });

  it("sees no secret, cannot move one, and keeps those that it leaves alone", async () => {
    const headers = {
      Authorization: "Bearer typed-in-1234567890",
      "X-Token": "{{ vars.api_key }}",
    };
    const fetch = {
      id: "fetch",
      type: "http",
      config: { url: "http://127.0.0.1:1/", headers, credential: "crm" },
    };
    const reverse = {
      id: "reverse",
      type: "code",
      config: {
        code: "return { both: [...vars.api_key, ...nodes.keep.password].reverse().join('') };",
      },
    };
    const more = {
      Authorization: "[redacted]",
      "X-Token": "{{ vars.api_key }}",
      Accept: "text/csv",
    };
    const { propose, model, project, results } = await setUp(
      turns(
        [call("read_project", {}), call("read_workflow", {})],
        [edit({ nodes: [{ id: "fetch", config: { url: "http://127.0.0.1:1/?[redacted]" } }] })],
        [edit({ nodes: [{ id: "fetch", config: { headers: more } }] })],
        [call("test_draft", { input: { message: "hi" }, stubs: { fetch: {} } })],
      ),
      line("Lookup", [set("keep", { password: "typed-password" }), fetch, reverse]),
    );
    const add = (kind: string, body: object) =>
      api.ok("POST", `/projects/${project.id}/${kind}`, body);
    await add("variables", { name: "api_key", value: "variable-secret" });
    await add("credentials", {
      name: "crm",
      type: "bearer",
      token: "stored-secret",
      origins: ["http://127.0.0.1:1"],
    });

    const { result } = await propose();
    const sent = JSON.stringify(model.requests.map(({ body }) => body));
    expect(sent).not.toMatch(
      /typed-in|typed-password|variable-secret|stored-secret|terces|drowssap/,
    );
    const [listed, read, moved, , tested] = results();
    expect(JSON.parse(listed)).toMatchObject({
      credentials: [{ name: "crm" }],
      variables: ["api_key"],
    });
    expect(read).toContain('"credential":"crm"');
    expect(moved).toContain("nodes.fetch.config.url holds [redacted]");
    expect(JSON.parse(tested)).toMatchObject({
      failures: [],
      output: { both: "]detcader[]detcader[" },
    });
    expect(result.draft.nodes.find(({ id }) => id === "fetch").config).toEqual({
      ...fetch.config,
      headers: { ...headers, Accept: "text/csv" },
    });
  });

  it("sends nothing outside in a test, not even a read", async () => {
    const service = await startService();
    const trial = call("test_draft", { input: { message: "hi" } });
    const become = (type: string, config: object) => edit({ nodes: [{ id: "out", type, config }] });
    const { propose, results } = await setUp(
      turns(
        [become("http", { url: service.url }), trial],
        [become("http", { method: "POST" }), trial],
        [become("agent", { mcp_servers: [{ url: service.url }] }), trial],
      ),
      line("Caller", [set("out", {})]),
    );
    await propose();
    const failures = results().flatMap((it) => JSON.parse(it).failures ?? []);
    expect(failures).toEqual(Array(3).fill(expect.stringContaining("a stub")));
    expect(service.requests).toEqual([]);
  });

  it("works on the draft that it was given, once at a time, for its builder alone", async () => {
    const { script, letGo } = held(turns([edit(PARKING)]));
    const { start, model, proposal, workflow, project, stored, actor } = await setUp(script);
    const run = await start();
    await expect.poll(() => model.requests.length).toBe(1);
    expect(await start()).toEqual(run);
    await expect(start("another")).rejects.toMatchObject({ code: "author_busy" });
    const colleague = (await newMember(project, "builder")).actor;
    expect(await getProposal(colleague, workflow.id)).toBeNull();
    await expect(closeProposal(colleague, workflow.id, run.id)).rejects.toMatchObject({
      status: 404,
    });
    await api.save(workflow, { ...workflow.draft, name: "Edited meanwhile" });
    letGo();
    await api.final(run);
    expect((await proposal()).result.base.name).toBe("Parking");
    expect((await stored()).draft).toEqual({ ...workflow.draft, name: "Edited meanwhile" });
    await closeProposal(actor, workflow.id, run.id);
    expect(await proposal()).toBeNull();
  });

  it("stops when it is closed, and when its builder loses the role", async () => {
    const { script, letGo } = held(turns([edit(PARKING)]));
    const { start, model, workflow, actor } = await setUp(script);
    const stopped = await start();
    await expect.poll(() => model.requests.length).toBe(1);
    await closeProposal(actor, workflow.id, stopped.id);
    await model.requests[0].closed;
    expect((await api.execution(stopped)).status).toBe("cancelled");

    const second = await start("again");
    await expect.poll(() => model.requests.length).toBe(2);
    await prisma().member.updateMany({ where: { userId: actor.id }, data: { role: "member" } });
    letGo();
    expect((await api.final(second)).error.code).toBe("access_denied");
  });

  it("says that a model is needed", async () => {
    for (const project of [await offlineProject(api), await api.project()]) {
      const { actor } = await newMember(project, "builder");
      const { id } = await project.draft(line("Any"));
      await expect(startProposal(actor, "key", id, REQUEST)).rejects.toMatchObject({
        code: "model_needed",
      });
    }
  });

  it("drafts from a gap's questions, and its runs go when the person who asked is erased", async () => {
    const trial = call("test_draft", { input: { message: "Where does the harpsichord go?" } });
    const { project, model } = await setUp(turns([edit(PARKING), trial]));
    const { actor } = await newMember(project, "admin");
    const asked = await api.run(await project.publish(line("Door")), undefined, { user_id: "ann" });
    const gapId = await storeGap(project.id, asked.id);
    const started = await proposeForGap(actor, project.id, gapId, { ...REQUEST, name: "Music" });
    await api.final({ id: started.execution_id });
    expect(model.requests[0].body.messages[1].content).toContain("Where does the harpsichord go?");
    expect((await getProposal(actor, started.workflow_id)).result.draft.name).toBe("Music");

    const runs = () => prisma().execution.count({ where: { projectId: project.id } });
    expect(await runs()).toBe(3);
    await erasePerson(actor, project.id, "ann", {});
    expect(await runs()).toBe(0);
  });

  it("is shown a failed run as far as the builder may read it", async () => {
    const { project, model, actor } = await setUp(turns());
    const workflow = await project.publish(line("Failing", [end("{{ vars.gone }}")]));
    const failed = await api.run(workflow, { message: "my own words" }, { user_id: "ann" });
    const shownTo = async (asker) => {
      const { execution_id } = await proposeFix(asker, "key", failed.id, REQUEST);
      await api.final({ id: execution_id });
      return model.requests.at(-1).body.messages[1].content;
    };
    expect(await shownTo((await newMember(project, "admin")).actor)).toMatch(
      /vars\.gone[^]*my own words/,
    );
    const forBuilder = await shownTo(actor);
    expect(forBuilder).toContain("reference_not_found");
    expect(forBuilder).not.toContain("my own words");
  });
});

describe.each(["2026-07-28", "2025-11-25"])("over MCP of the revision %s", (revision) => {
  it("the same tools build and test a stored draft", async () => {
    const project = await api.project();
    const connect = async (more: object) =>
      served.mcp(project, await served.key(project, more), revision, "author/mcp");
    await expect(connect({ role: "member" })).rejects.toThrow();
    const client = await connect({ role: "builder" });
    const use = async (name: string, given: object): Promise<Body> => {
      const { isError, content } = await client.callTool({ name, arguments: given });
      return isError ? content[0].text : JSON.parse(content[0].text);
    };
    const { tools } = await client.listTools();
    expect(tools.find(({ name }) => name === "edit_draft").inputSchema.required).toEqual([
      "workflow",
    ]);

    const { id, slug: workflow } = await use("create_workflow", { name: "Parking" });
    const tests = [
      {
        name: "Level 3",
        expect: { output: [{ left: "summary", op: "contains", right: "level 3" }] },
      },
    ];
    expect(await use("edit_draft", { workflow, ...PARKING, tests })).toEqual({
      saved: true,
      problems: [],
    });
    expect((await use("test_draft", { workflow })).results).toMatchObject([
      { name: "Level 3", passed: false },
    ]);
    expect(await use("edit_draft", { workflow, nodes: [{ id: "new" }] })).toContain("needs a type");
    expect(await use("edit_draft", { workflow, node: [] })).toContain('Did you mean "nodes"');
    expect(await use("validate_draft", {})).toContain("workflow is required");
    const foreign = await (await api.project()).draft(line("Foreign"));
    expect(await use("read_workflow", { workflow: foreign.id })).toBe("No such workflow.");

    await use("edit_draft", { workflow, remove_nodes: ["answer"] });
    const stored = await api.ok("GET", `/workflows/${id}`);
    expect(stored).toMatchObject({
      revision: 3,
      published_version: null,
      draft: { edges: [], tests },
    });
    expect(await use("read_workflow", { workflow })).toEqual(stored.draft);
    expect((await use("validate_draft", { workflow })).problems).toEqual(stored.problems);
  });
});
