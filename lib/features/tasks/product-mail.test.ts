import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { holderOfResetLink } from "@/lib/platform/access/password-reset";
import { readSettings } from "@/lib/platform/settings/read-settings";
import { setSettings, settings } from "@/lib/platform/settings/settings";
import { newMember, PASSWORD, postAuth } from "@/test/accounts";
import { humanTask, line } from "@/test/documents";
import { useRuntime } from "@/test/runtime";
import { startSmtp } from "@/test/smtp-server";

const api = useRuntime({ allowHosts: [] });
let smtp;

function mailThrough(url) {
  setSettings({ ...settings(), mail: readSettings({ SWITCHBOARD_SMTP_URL: url }).mail });
}

beforeAll(async () => {
  smtp = await startSmtp();
  mailThrough(smtp.url);
});
afterAll(() => smtp.stop());

async function mailAbout(address, subject) {
  const find = () => smtp.mailsTo(address).find((mail) => subject.test(mail.subject));
  await expect.poll(find, { timeout: 30_000 }).toBeDefined();
  return find();
}

it("mails an invitation, and still gives its link when the mail is refused", async () => {
  const { id } = await api.project();
  const invite = (email) =>
    api.ok("POST", `/projects/${id}/invitations`, { role: "member", email });
  const sent = await invite("new@example.com");
  expect(sent.mail).toEqual({ sent: true, error: null });
  expect(smtp.mailsTo("new@example.com")[0].html).toContain(`href="${sent.url}"`);
  expect(await invite("nobody@example.com")).toMatchObject({
    url: expect.stringContaining("/invite/"),
    mail: { sent: false, error: expect.stringContaining("No such user") },
  });
  expect((await invite(null)).mail).toBeNull();
});

it("resets a password by a link that works once within its hour, and tells nobody who has an account", async () => {
  const { email } = await newMember(await api.project(), "member");
  const ask = async (email) => (await postAuth(api, "/request-password-reset", { email })).status;
  expect([await ask("stranger@example.com"), await ask(email)]).toEqual([204, 204]);
  const [, token] = /reset-password\/(\S+)/.exec((await mailAbout(email, /Reset/)).text);
  const reset = async (token) =>
    (await postAuth(api, "/reset-password", { token, password: "a new password" })).status;
  const signIn = async (password) =>
    (await postAuth(api, "/sign-in/email", { email, password })).status;

  expect(await reset(token.replace(/_1/, "_2"))).toBe(403);
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 61 * 60_000);
  const late = holderOfResetLink(token);
  clock.mockRestore();
  expect(await late).toBeNull();
  expect([await reset(token), await reset(token)]).toEqual([204, 403]);
  expect([await signIn(PASSWORD), await signIn("a new password")]).toEqual([401, 204]);
  expect([await ask(email), await ask(email), await ask(email)]).toEqual([204, 204, 429]);
  expect(smtp.mailsTo("stranger@example.com")).toEqual([]);
});

it("mails a task and its reminder to its group, and to nobody else", async () => {
  const project = await api.project();
  const groups = ["Finance"];
  const ann = await newMember(project, "member", { groups });
  const bo = await newMember(project, "member", { groups });
  await newMember(project, "builder");
  const config = {
    title: "Pay it?",
    description: "From {{ input.message }}",
    assignee: "group:Finance",
    remind_every_hours: 0.0002,
  };
  const workflow = await project.publish(line("Pay", [humanTask("ask", config)]));
  await api.start(workflow, { message: "<b>Acme</b>" });

  const reminder = await mailAbout(ann.email, /^Reminder: Pay it\?$/);
  const first = await mailAbout(ann.email, /^Pay it\?$/);
  const [task] = await project.tasks();
  await api.answer(task);
  expect(first.recipients.toSorted()).toEqual([ann.email, bo.email].sort());
  expect(first.html).toMatch(new RegExp(`href="[^"]+/tasks/${task.id}".*From &lt;b&gt;Acme`, "s"));
  expect(reminder.messageId).not.toBe(first.messageId);
});

it("refuses a wrong SWITCHBOARD_SMTP_URL without repeating it", () => {
  expect(() => mailThrough("http://me:hunter2@mail.test")).toThrow(
    /^SWITCHBOARD_SMTP_URL must be like (?!.*hunter2)/,
  );
});
