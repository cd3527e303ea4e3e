// A second project for the stored instance, with the things that the first release did not have.
import { setTimeout as sleep } from "node:timers/promises";
import { callbackAddress } from "@/lib/platform/access/callback-address";
import { newKey } from "./accounts";
import type { Api } from "./api-client";
import { end, fields, http, line, start } from "./documents";
import { newCollection } from "./knowledge";

export async function fillFeatures(api: Api, serviceUrl: string) {
  const project = await api.project();
  const at = `/projects/${project.id}`;

  const collection = await newCollection(project, {}, { "leave.md": "Leave is 25 days." });
  await collection.put("board.md", "The board's leave is 40 days.", { groups: "board" });
  await collection.settled();

  const filter = { operation: "filter_new", key: "seen", items: "input.list" };
  const nodes = [start(fields({ list: "array" })), { id: "fresh", type: "store", config: filter }];
  const fresh = await project.publish(line("Fresh", nodes));
  const rated = await api.run(fresh, { list: [1, 2] });
  await api.ok("POST", `/executions/${rated.id}/feedback`, { rating: "down", comment: "Late." });

  const echo = await project.publish(line("Echo"));
  const kept = await newKey(project, "member", { workflows: [echo.id] });
  await api.ok("PUT", `/workflows/${echo.id}/embed`, { origins: ["https://intranet.example"] });
  await api.ok("PUT", `${at}/spending/caps`, { scope: "each_user", amount: 5 });

  const set = await api.ok("POST", `${at}/evaluation-sets`, { name: "Set", workflow_id: echo.id });
  await api.ok("POST", `/evaluation-sets/${set.id}/cases`, { cases: [{ question: "hi" }] });
  const evaluation = await api.ok("POST", `/evaluation-sets/${set.id}/evaluations`, {});
  while ((await api.ok("GET", `/evaluations/${evaluation.id}`)).status === "running")
    await sleep(25);

  // The call's only checkpoint is the row of its step.
  const order = http("order", `${serviceUrl}/ordered`);
  const pause = { id: "pause", type: "wait", config: { callback: true } };
  const answer = end({ order: "{{ order.body }}", called: "{{ pause.body }}" });
  const paused = await api.run(await project.publish(line("Paused", [order, pause, answer])));
  if (paused.status !== "waiting") throw new Error(`The run is ${paused.status}.`);

  return {
    project: project.id,
    collection: collection.id,
    fresh: fresh.id as string,
    rated: rated.id as string,
    echo: echo.id as string,
    key: kept.key,
    evaluation: evaluation.id as string,
    paused: paused.id as string,
    callback: new URL(callbackAddress(paused, "pause")).pathname,
  };
}
