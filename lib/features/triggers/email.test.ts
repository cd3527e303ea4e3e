import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { prisma } from "@/lib/platform/db/client";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { setSettings, settings } from "@/lib/platform/settings/settings";
import { newMember } from "@/test/accounts";
import { createTestDatabase } from "@/test/database";
import { fields, line, start } from "@/test/documents";
import { IMAP_PASSWORD, startDovecot } from "@/test/dovecot";
import { query } from "@/test/query";
import { useRuntime } from "@/test/runtime";
import { samplePdf } from "@/test/sample-files";
import { startSmtp } from "@/test/smtp-server";
import { startService } from "@/test/web-service";

const api = useRuntime();
const PATIENT = { timeout: 45_000 };
let dovecot, smtp;
beforeAll(async () => void ([dovecot, smtp] = await Promise.all([startDovecot(), startSmtp()])));
afterAll(() => Promise.all([dovecot?.stop(), smtp?.stop()]));

async function setUp(urlOf = (url) => url) {
  const project = await api.project();
  const mailbox = dovecot.newMailbox();
  const add = (name, type, url) =>
    api.ok("POST", `/projects/${project.id}/credentials`, { name, type, url });
  const credential = await add("Mailbox", "imap", urlOf(mailbox.url));
  await add("Outgoing mail", "smtp", smtp.url);
  return { project, mailbox, credential, add };
}

function intake(schema?, trigger = {}) {
  const triggers = [
    { id: "inbox", type: "email", credential: "Mailbox", every_seconds: 1, ...trigger },
  ];
  return line("Intake", [start(schema)], { triggers });
}

const viewOf = async ({ id }) => (await api.ok("GET", `/workflows/${id}/triggers`)).data[0];

/** All of its runs, oldest first, once there are this many. */
async function runsOf({ id }, count) {
  const find = () =>
    prisma().execution.findMany({ where: { workflowId: id }, orderBy: { startedAt: "asc" } });
  await expect.poll(async () => (await find()).length, PATIENT).toBeGreaterThanOrEqual(count);
  return Promise.all((await find()).map((run) => api.execution(run)));
}

it("starts one run for each new message, through copies, a pause, a lost cursor and new numbering", async () => {
  const { project, mailbox } = await setUp();
  const folder = "Orders";
  await mailbox.use((client) => client.mailboxCreate(folder));
  await mailbox.deliver({ subject: "Old" }, { folder, arrived: new Date(Date.now() - 60_000) });
  const schema = fields({
    subject: { type: "string", minLength: 1 },
    from: "string",
    text: "string",
    attachments: { type: "array", items: { type: "file" } },
  });
  const workflow = await project.publish(intake(schema, { mailbox: folder }));
  const deliver = (mail) => mailbox.deliver(mail, { folder });
  const attachments = [{ filename: "Größe.csv", content: "a,b\n1,2\n" }];
  const first = {
    subject: "Grüße",
    html: `<p>It is ${IMAP_PASSWORD}</p>`,
    messageId: "<1@example.com>",
    date: new Date(),
    attachments,
  };
  await deliver(first);
  await deliver(first);
  await deliver({ subject: "Away", headers: { "Auto-Submitted": "auto-replied" } });
  await deliver({ text: "No subject" });
  await deliver({ ...first, subject: "Same id" });

  const [run] = await runsOf(workflow, 2);
  expect(run).toMatchObject({
    trigger: "email",
    input: { subject: "Grüße", from: "ann@example.com", text: "It is [redacted]" },
  });
  expect(await (await api.download(run.input.attachments[0])).text()).toContain("1,2");
  expect((await viewOf(workflow)).last_skip.reason).toMatch(/started no run.*subject/);

  const turn = (enabled) =>
    api.ok("PATCH", `/workflows/${workflow.id}/triggers/inbox`, { enabled });
  await turn(false);
  await mailbox.use((client) =>
    client.mailboxDelete(folder).then(() => client.mailboxCreate(folder)),
  );
  await deliver(first);
  await deliver({ subject: "While off" });
  // As if a process had died after each start, before it could note it.
  const cursor = JSON.stringify({ place: "", uid: 0, since: 0 });
  await prisma().trigger.updateMany({ where: { workflowId: workflow.id }, data: { cursor } });
  await turn(true);
  const subjects = (await runsOf(workflow, 3)).map(({ input }) => input.subject);
  expect(subjects).toEqual(["Grüße", "Same id", "While off"]);
  expect(await prisma().file.count({ where: { projectId: project.id } })).toBe(2);
  await api.final(run);
  await api.ok("DELETE", `/executions/${run.id}`);
  expect((await api.download(run.input.attachments[0])).status).toBe(404);
  expect((await mailbox.use((client) => client.status(folder, { unseen: true }))).unseen).toBe(2);
  await turn(false);
});

it("says why it cannot read a mailbox, and catches up once it can", async () => {
  const { project, mailbox, credential } = await setUp((url) =>
    url.replace("127.0.0.1", "localhost").replace("s3cret", "other"),
  );
  const allowed = vi.spyOn(settings(), "allowHosts", "get").mockReturnValue([]);
  const workflow = await project.publish(intake());
  const reason = async () => (await viewOf(workflow)).last_skip?.reason;
  await expect
    .poll(reason, PATIENT)
    .toContain("SWITCHBOARD_ALLOW_HOSTS")
    .finally(() => allowed.mockRestore());
  await mailbox.deliver({
    subject: "Hello",
    text: "there",
    attachments: [{ filename: "a.txt", content: "a" }],
  });
  await expect.poll(reason, PATIENT).toContain("Authentication failed");

  await api.ok("PATCH", `/credentials/${credential.id}`, { url: mailbox.url });
  const [run] = await runsOf(workflow, 1);
  expect(run.input).toEqual({ message: "Hello\n\nthere" });
  expect(await prisma().runFile.count({ where: { executionId: run.id } })).toBe(1);
  await expect.poll(reason, PATIENT).toBeUndefined();
  const { problems } = await project.draft(intake(fields({ order: "string" })));
  expect(problems[0].message).toContain("Start requires order");
});

it("answers a mail with the template", async () => {
  const { project, mailbox } = await setUp();
  const { document } = (await api.ok("GET", "/templates")).data.find(
    ({ id }) => id === "mail-reply",
  );
  document.triggers[0].every_seconds = 1;
  await project.publish(document);
  await mailbox.deliver({
    subject: "Help",
    replyTo: "cy@example.com",
    messageId: "<2@example.com>",
  });
  await expect
    .poll(() => smtp.mailsTo("cy@example.com"), PATIENT)
    .toMatchObject([{ subject: "Re: Help", inReplyTo: "<2@example.com>" }]);
});

it("runs the invoice example: checks, reminds, posts, and alerts on failure", async ({
  onTestFinished,
}) => {
  const { project, mailbox, add } = await setUp();
  const books = await createTestDatabase();
  onTestFinished(books.drop);
  const example = (name) => readFileSync(`examples/invoice-intake/${name}`, "utf8");
  const manager = await newMember(project, "member");
  await query(
    books.url,
    `${example("purchase-orders.sql")}; UPDATE purchase_orders SET manager = '${manager.email}'`,
  );
  await add("Company database", "postgres", books.url);
  const ledger = await startService(() => ({ status: 201, body: { id: 7 } }));
  for (const [name, value] of Object.entries({
    ledger_url: ledger.url,
    alerts_to: "ops@example.com",
  }))
    await api.ok("POST", `/projects/${project.id}/variables`, { name, value });
  setSettings({ ...settings(), mail: readSettings({ SWITCHBOARD_SMTP_URL: smtp.url }).mail });

  const alert = await project.publish(parse(example("mail-failure.yaml")));
  await api.ok("PATCH", `/projects/${project.id}`, { on_failure_workflow_id: alert.id });
  const document = parse(example("invoice-intake.yaml"));
  expect(document.nodes.length).toBeLessThanOrEqual(9);
  document.triggers[0].every_seconds = 1;
  document.nodes.find(({ id }) => id === "approve").config.remind_every_hours = 0.0002;
  const workflow = await project.publish(document);
  const invoice = (number, order) => ({
    from: "billing@acme.example",
    subject: `Invoice ${number}`,
    attachments: [
      {
        filename: "invoice.pdf",
        content: Buffer.from(samplePdf(`Invoice ${number}, order ${order}. Total: 1,249.50`)),
      },
    ],
  });
  await mailbox.deliver(invoice("INV-1", "PO-1001"));
  await mailbox.deliver(invoice("INV-2", "PO-9999"));

  const subjectsTo = (address) => () => smtp.mailsTo(address).map(({ subject }) => subject);
  await expect
    .poll(subjectsTo(manager.email), PATIENT)
    .toContain("Reminder: Pay invoice INV-1 from Acme?");
  expect(ledger.requests).toEqual([]);
  await api.answer((await project.tasks())[0]);
  const [good] = await runsOf(workflow, 2);
  expect((await api.final(good)).output).toEqual({ invoice: "INV-1", decision: "approved" });
  expect(ledger.requests.map(({ body }) => JSON.parse(body))).toEqual([
    { number: "INV-1", order: "PO-1001", total: "1249.50", approved_by: expect.any(String) },
  ]);
  await expect.poll(subjectsTo("ops@example.com"), PATIENT).toEqual(["Invoice intake failed"]);
  expect(smtp.mailsTo("ops@example.com")[0].text).toContain("INV-2");
}, 120_000);
