import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { instanceActor } from "@/lib/platform/access/actor";
import { findFrontDoor } from "@/lib/projects/example";
import type { Body } from "@/test/api-client";
import { useServedApi } from "@/test/served-api";

const served = useServedApi();
const { api } = served;
const hasCurl = spawnSync("curl", ["--version"]).status === 0;

test.runIf(hasCurl)(
  "the example's front door gives one answer to curl, the openai package and a webhook, and MCP calls its capabilities",
  async () => {
    const { project_id, workflow_id: id } = (await findFrontDoor(instanceActor("the test")))!;
    const project = { id: project_id };
    const { draft } = await api.ok("GET", `/workflows/${id}`);
    await api.republish({ id }, { ...draft, triggers: [{ id: "hook", type: "webhook" }] });
    const key = await served.key(project);

    const { snippets } = await api.ok("GET", `/workflows/${id}/snippets`);
    const env = { ...process.env, SWITCHBOARD_KEY: key };
    const { stdout } = await promisify(execFile)("sh", ["-c", snippets[0].code], { env });
    const { input, output } = JSON.parse(stdout);
    expect(output.response).toContain("18 of 30 days");

    const { completions } = served.openAi(project, key).chat;
    const request = {
      model: "front-door",
      messages: [{ role: "user" as const, content: input.message }],
    };
    expect((await completions.create(request)).choices[0]!.message.content).toBe(output.response);
    expect(await completions.stream(request).finalContent()).toBe(output.response);

    const [hook] = (await api.ok("GET", `/workflows/${id}/triggers`)).data;
    const headers = { "content-type": "application/json" };
    const delivery = await fetch(hook.url, {
      method: "POST",
      headers,
      body: JSON.stringify(input),
    });
    expect((await api.final(await delivery.json())).output).toEqual(output);

    const client = await served.mcp(project, key);
    const names = (await client.listTools()).tools.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["uc_leave-balance", "uc_expense-policy"]));
    const leave: Body = await client.callTool({ name: "uc_leave-balance", arguments: {} });
    expect(output.response).toContain(leave.structuredContent.summary);
  },
);
