import { expect, onTestFinished, test } from "vitest";
import { database } from "@/lib/platform/db/client";
import { end, http, humanTask, line } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startService } from "@/test/web-service";

const api = useRuntime();

test("starts a run again if the row that stands for a checkpoint cannot be stored", async () => {
  const { pool } = database();
  await pool.query(
    "ALTER TABLE steps ADD CONSTRAINT refusal CHECK (node_id <> 'refused' OR is_checkpoint IS NULL)",
  );
  onTestFinished(async () => void (await pool.query("ALTER TABLE steps DROP CONSTRAINT refusal")));
  const [project, service] = [await api.project(), await startService()];
  const nodes = [
    http("refused", `${service.url}/pay`),
    humanTask("ask"),
    end("{{ refused.body }}"),
  ];
  const run = await api.start(await project.publish(line("Pay", nodes)));
  await api.until(run, ({ status }) => status !== "running");
  expect(service.paths()).toEqual(["/pay", "/pay"]);

  await api.answer((await project.tasks())[0]);
  expect(await api.final(run)).toMatchObject({ status: "succeeded", output: { path: "/pay" } });
  expect(service.paths()).toHaveLength(2);
});
