import { afterAll, beforeAll, beforeEach, expect, it, vi } from "vitest";
import { settings } from "@/lib/platform/settings/settings";
import { stepOf } from "@/test/api-client";
import { line, start } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startSmtp } from "@/test/smtp-server";

const api = useRuntime();
let smtp;
beforeAll(async () => void (smtp = await startSmtp()));
beforeEach(() => void (smtp.mails.length = 0));
afterAll(() => smtp.stop());

const INPUT = {
  type: "object",
  additionalProperties: true,
  properties: { file: { type: "file" } },
};

function documentOf(config = {}, node = {}, more = {}) {
  const mail = { credential: "Mail", to: "bo@example.com", subject: "Hello", ...config };
  return line("Tell", [start(INPUT), { id: "tell", type: "email", config: mail, ...node }], more);
}

async function projectWith(url = smtp.url) {
  const project = await api.project();
  await api.ok("POST", `/projects/${project.id}/credentials`, { name: "Mail", type: "smtp", url });
  return project;
}

it("sends Markdown and attachments, and neither a replay nor a test sends them again", async () => {
  const project = await projectWith();
  const file = await project.upload("Grüße.txt", "héllo");
  const config = {
    to: ["{{ input.name }} <bo@example.com>", "{{ input.others }}"],
    bcc: "hidden@example.com",
    subject: "For {{ input.name }}",
    body: "Dear **{{ input.name }}**",
    attachments: ["input.file"],
  };
  const input = {
    name: "x@example.com, <Zoë>\r\nBcc: y@example.com",
    others: ["cy@example.com"],
    file: file.id,
  };
  const run = await project.run(documentOf(config), input);
  expect(run.error).toBeNull();
  const [mail] = smtp.mails;
  expect(mail.recipients).toEqual(["bo@example.com", "cy@example.com", "hidden@example.com"]);
  expect(run.output).toEqual({
    message_id: mail.messageId,
    accepted: mail.recipients,
    rejected: [],
  });
  expect(mail.from.address).toBe("robot@example.com");
  expect(mail.subject).toBe("For x@example.com, <Zoë> Bcc: y@example.com");
  expect(mail.html).toContain("<strong>x@example.com, &lt;Zoë&gt;<br>");
  expect(mail.raw).not.toContain("hidden@");
  const [{ filename, content }] = mail.attachments;
  expect([filename, Buffer.from(content).toString()]).toEqual(["Grüße.txt", "héllo"]);

  const replay = await api.ok("POST", `/executions/${run.id}/replay`, { wait: true });
  expect(replay.output).toEqual(run.output);
  const tests = [
    { name: "bare", input: {}, expect: {} },
    { name: "stubbed", input: {}, expect: {}, stubs: { tell: run.output } },
  ];
  const draft = await project.draft(documentOf({}, {}, { tests }));
  const { results } = await api.ok("POST", `/workflows/${draft.id}/test`, {});
  expect(results.map(({ passed }) => passed)).toEqual([false, true]);
  expect(smtp.mails).toHaveLength(1);
});

it("keeps its Message-ID when it tries again", async () => {
  const ids = [];
  const busy = await startSmtp({
    onData: async (stream, _session, done) => {
      ids.push(/^Message-ID:\s+(.*)/im.exec((await stream.toArray()).join(""))[1]);
      done(ids.length === 1 ? Object.assign(new Error("Later"), { responseCode: 451 }) : null);
    },
  });
  const document = documentOf({}, { retry: { attempts: 2 } });
  const run = await (await projectWith(busy.url)).run(document, {}).finally(busy.stop);
  expect(ids).toEqual([run.output.message_id, run.output.message_id]);
});

it("says which recipient was refused, and sends nothing to what is no address", async () => {
  const project = await projectWith();
  const sendTo = (to) => project.run(documentOf({ to: "{{ input.to }}" }), { to });
  const partly = await sendTo("nobody@example.com, bo@example.com");
  expect(stepOf(partly, "tell").warnings[0].message).toContain("refused nobody@example.com");
  expect((await sendTo("nobody@example.com")).error.code).toBe("email_refused");
  for (const to of ["Bo", "", "a@example.com\r\nBcc: b@example.com", "a@example.com b@example.com"])
    expect((await sendTo(to)).error?.code, to).toBe("invalid_address");
  expect(smtp.mails).toHaveLength(1);
});

it("checks the certificate, redacts the password and obeys the address guard", async () => {
  const errorWith = async (url) => (await (await projectWith(url)).run(documentOf(), {})).error;
  expect((await errorWith(`${smtp.url}?sslmode=verify-full`)).message).toContain("certificate");
  expect((await errorWith(smtp.url.replace("s3cret", "other"))).message).toContain(
    "[redacted] is wrong",
  );
  const allowed = vi.spyOn(settings(), "allowHosts", "get").mockReturnValue([]);
  const blocked = await errorWith(smtp.url).finally(() => allowed.mockRestore());
  expect(blocked.code).toBe("address_blocked");
  expect(smtp.mails).toEqual([]);

  expect(await errorWith(`${smtp.url}?sslmode=require`)).toBeNull();
  const direct = await startSmtp({ secure: true });
  const error = await errorWith(`${direct.url.replace("smtp:", "smtps:")}?sslmode=require`).finally(
    direct.stop,
  );
  expect([error, smtp.mails[0].secure, direct.mails[0]?.secure]).toEqual([null, true, true]);
});
