import fc from "fast-check";
import { afterEach, expect, it } from "vitest";
import { Api, closeModels } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { agent, line } from "@/test/documents";
import { follow, streamed, textOf } from "@/test/events";
import { cleanUp, startServer } from "@/test/process";
import { gate, NEVER } from "@/test/web-service";
import { StepTexts } from "./step-texts";

afterEach(async () => {
  await cleanUp();
  await closeModels();
});

it("gives the same text however seldom it is taken", () => {
  const edits = fc.array(fc.tuple(fc.string(), fc.nat(3), fc.boolean()));
  const property = fc.property(edits, (edits) => {
    const texts = new StepTexts();
    const taken = [];
    let whole = "";
    for (const [text, back, take] of edits) {
      const offset = Math.max(0, whole.length - back);
      whole = whole.slice(0, offset) + text;
      texts.add({ step_id: "step", offset, text });
      if (take) taken.push(...texts.take());
    }
    const events = [...taken, ...texts.take()].map((data) => ({ event: "text", data }));
    expect(textOf(events)).toBe(whole);
  });
  fc.assert(property, { seed: 4 });
});

it("follows a run in another process, through its takeover, and stops while followed", async () => {
  const variables = { DATABASE_URL: (await createMigratedDatabase()).url };
  const servers = await Promise.all([startServer(variables), startServer(variables)]);
  const [there, here] = servers.map(({ url }) => new Api((path, init) => fetch(url + path, init)));
  const project = await there.project();
  const [more, last] = [gate(), gate()];
  const long = "Grüße 😀\u0001".repeat(1500);
  const replies = [
    streamed(long, more.opened, "!", NEVER),
    streamed("Again", last.opened, "."),
    streamed("Waiting", NEVER),
  ];
  await project.model(({ index }) => replies[index]);
  const workflow = await project.publish(line("Talk", [agent()]));
  const turn = { input: { message: "hi" }, conversation_id: "one" };
  const run = await there.ok("POST", `/workflows/${workflow.id}/executions`, turn);
  const local = await follow(there, run);
  await local.untilText(long);
  await local.close();

  const remote = await follow(here, run);
  await remote.untilText(long);
  more.open();
  await remote.untilText(`${long}!`);
  expect((await here.call("POST", `/workflows/${workflow.id}/executions`, turn)).status).toBe(409);
  await servers[0].kill("SIGKILL");
  await remote.untilText("Again");
  last.open();

  const events = (await remote.until()).filter(({ id }) => id);
  expect(
    events.map(({ data }) => `${data.node_id ?? data.output.response} ${data.status}`),
  ).toEqual([
    "start succeeded",
    "agent running",
    "agent succeeded",
    "end succeeded",
    "Again. succeeded",
  ]);

  await (await follow(here, await here.start(workflow))).untilText("Waiting");
  expect(await servers[1].kill()).toMatchObject({ code: 0, stderr: "" });
});
