import { afterEach, expect, it } from "vitest";
import { Api, closeModels } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { agent, byPurpose, http } from "@/test/documents";
import { cleanUp, startServer } from "@/test/process";
import { picks, supervisor, team } from "@/test/teams";
import { closeServices, gate, NEVER, startService } from "@/test/web-service";

afterEach(async () => {
  await cleanUp();
  await Promise.all([closeModels(), closeServices()]);
});

it("goes on after a kill in mid-team, and repeats no decision and no finished worker", async () => {
  const variables = { DATABASE_URL: (await createMigratedDatabase()).url };
  let server = await startServer(variables);
  const api = new Api((path, init) => fetch(server.url + path, init));
  const stuck = gate();
  let hangs = true;
  const service = await startService(({ url }) =>
    url === "/slow" && hangs ? (stuck.open(), NEVER) : undefined,
  );
  const project = await api.project();
  const routing = picks("quick", "lead", "agent", "quick-too", "slow", "__done__", "quick");
  const model = await project.model(byPurpose({ routing }));
  const nodes = [
    supervisor("boss", ["quick", "lead"]),
    supervisor("lead", ["agent", "quick-too", "slow"], { result_from: "agent" }),
    agent(),
    ...["quick", "quick-too", "slow"].map((id) => http(id, `${service.url}/${id}`)),
  ];
  const started = await api.start(await project.publish(team(nodes)));
  await stuck.opened;

  await server.kill("SIGKILL");
  hangs = false;
  server = await startServer(variables);

  const run = await api.final(started);
  expect(run.output.memory).toMatchObject({ agent: "Done.", lead: "Done.", slow: { status: 200 } });
  expect(service.paths()).toEqual(["/quick", "/quick-too", "/slow", "/slow", "/quick"]);
  expect(new Set(service.requests.map(({ headers }) => headers["idempotency-key"])).size).toBe(4);
  expect(model.requests).toHaveLength(9);
  expect(run.steps.map(({ node_id, status }) => `${node_id} ${status}`)).toEqual(
    ["start", "boss", "quick", "lead", "agent", "quick-too", "slow", "quick", "end"].map(
      (id) => `${id} succeeded`,
    ),
  );
  const decisions = await api.spans(run, "lead", "decision");
  expect(decisions.map(({ name, status }) => `${name} ${status}`)).toEqual(
    ["agent", "quick-too", "slow", "__done__"].map((name) => `${name} succeeded`),
  );
});
