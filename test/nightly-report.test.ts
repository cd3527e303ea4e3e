import { readFileSync } from "node:fs";
import { read, utils } from "@e965/xlsx";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { fireSchedules } from "@/lib/features/triggers/fire-schedules";
import { prisma } from "@/lib/platform/db/client";
import { useRuntime } from "./runtime";
import { startSmtp } from "./smtp-server";
import { startService } from "./web-service";

const api = useRuntime();

it("the nightly example mails each ticket once, also after a night that failed", async ({
  onTestFinished,
}) => {
  const smtp = await startSmtp();
  onTestFinished(smtp.stop);
  const tickets = [
    { id: "T-1", subject: "=SUM(A1) on my invoice" },
    { id: "T-2", subject: "It crashes" },
  ];
  let polls = 0;
  const exports = await startService(() => ({
    body: ++polls % 2 ? { status: "running" } : { status: "ready", tickets },
  }));
  const project = await api.project();
  let labels = [];
  await project.model(() => ({ text: JSON.stringify({ labels }) }));
  const add = (kind: string, body: object) =>
    api.ok("POST", `/projects/${project.id}/${kind}`, body);
  await add("credentials", { name: "Outgoing mail", type: "smtp", url: smtp.url });
  await add("variables", { name: "helpdesk_url", value: exports.url });
  await add("variables", { name: "report_to", value: "support@example.com" });

  const document = parse(readFileSync("examples/nightly-report/nightly-report.yaml", "utf8"));
  expect(document.nodes.length).toBeLessThanOrEqual(9);
  document.nodes[1].repeat.every_seconds = 0.05;
  const { id: workflowId } = await project.publish(document);
  const schedule = () => prisma().trigger.findFirstOrThrow({ where: { workflowId } });
  const night = async (topics: Record<string, string>) => {
    labels = Object.entries(topics).map(([id, topic]) => ({ id, topic }));
    await fireSchedules((await schedule()).dueAt);
    const { output, error } = await api.final({ id: (await schedule()).lastRunId });
    return output?.reported ?? error.message;
  };

  expect(await night({ "T-1": "billing" })).toContain("T-2 was given no topic");
  expect(await night({ "T-1": "billing", "T-2": "technical" })).toBe(2);
  expect(await night({})).toBe(0);
  tickets.push({ id: "T-3", subject: "Grüße" });
  expect(await night({ "T-3": "other" })).toBe(1);

  expect(polls).toBe(8);
  const sheets = smtp
    .mailsTo("support@example.com")
    .map(({ attachments: [{ content }] }) =>
      utils.sheet_to_json(read(Buffer.from(content)).Sheets.Sheet1),
    );
  expect(sheets).toEqual([
    [
      { ...tickets[0], topic: "billing" },
      { ...tickets[1], topic: "technical" },
    ],
    [{ ...tickets[2], topic: "other" }],
  ]);
});
