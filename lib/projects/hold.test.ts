import { expect, it } from "vitest";
import { fireSchedules } from "@/lib/features/triggers/fire-schedules";
import { instanceActor } from "@/lib/platform/access/actor";
import { database, prisma } from "@/lib/platform/db/client";
import { withConnection } from "@/lib/platform/db/connect";
import { http, humanTask, line } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";
import { holdInstance, resumeInstance } from "./hold";

const api = useRuntime();

it("holds schedules, webhooks and an answered run until it is resumed", async () => {
  const service = await startService();
  const project = await api.project();
  const triggers = [
    { id: "hook", type: "webhook" },
    { id: "yearly", type: "schedule", cron: "0 0 1 6 *", input: { message: "hi" } },
  ];
  const triggered = await project.publish(line("Triggered", [], { triggers }));
  const waiting = await project.run(line("Pay", [humanTask("ask"), http("pay", service.url)]));
  const { data } = await api.ok("GET", `/workflows/${triggered.id}/triggers`);
  const hook = new URL(data.find(({ id }) => id === "hook").url).pathname;
  const deliver = () => api.request(hook, { method: "POST", body: '{"message":"hi"}' });
  const runs = () => prisma().execution.count({ where: { workflowId: triggered.id } });
  const nextYear = new Date(Date.now() + 367 * 24 * 60 * 60 * 1000);

  await withConnection(database().url, holdInstance);
  await fireSchedules(nextYear);
  const refused = await deliver();
  expect([refused.status, (await refused.json()).error.code]).toEqual([503, "instance_held"]);
  expect((await api.answer((await project.tasks())[0])).status).toBe(200);
  expect((await project.run(line("New", [http("call", `${service.url}/new`)]))).status).toBe(
    "succeeded",
  );
  expect([await runs(), service.paths()]).toEqual([0, ["/new"]]);

  expect(await resumeInstance(instanceActor("Admin"))).toBe(true);
  expect((await api.final(waiting)).status).toBe("succeeded");
  await fireSchedules(nextYear);
  await deliver();
  expect([await runs(), service.paths()]).toEqual([2, ["/new", "/"]]);
  expect(await resumeInstance(instanceActor("Admin"))).toBe(false);
});
