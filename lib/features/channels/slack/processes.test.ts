import { expect, onTestFinished, test } from "vitest";
import { newMember } from "@/test/accounts";
import { Api } from "@/test/api-client";
import { createMigratedDatabase } from "@/test/database";
import { end, humanTask, line } from "@/test/documents";
import { cleanUp, startServer } from "@/test/process";
import { query } from "@/test/query";
import { startSlack } from "@/test/slack-server";

test("two processes answer once, though one dies between a post and its record", async () => {
  const [slack, database] = await Promise.all([startSlack(), createMigratedDatabase()]);
  onTestFinished(async () => {
    await cleanUp();
    await Promise.all([slack.close(), database.drop()]);
  });
  const variables = { DATABASE_URL: database.url, SWITCHBOARD_SLACK_URL: slack.url };
  const first = await startServer(variables);
  const project = await new Api((path, init) => fetch(first.url + path, init)).project();
  const ask = humanTask("ask", { title: "Sure?", assignee: "{{ user.email }}" });
  const { id } = await project.publish(line("Ask", [ask, end("Granted")]));
  const ann = slack.addUser((await newMember(project, "member")).email);
  await query(database.url, "UPDATE users SET email_verified = true");
  await project.api.ok("PUT", `/projects/${project.id}/slack`, {
    ...slack.tokens,
    workflow_id: id,
  });

  // The card arrives, and its sender never learns so.
  slack.beforeReply = (method) => method === "chat.postMessage" && first.kill("SIGKILL");
  const said = await slack.write(ann, "Friday off");
  await first.exited;
  slack.beforeReply = () => {};
  await slack.connected(0);
  await Promise.all([startServer(variables), startServer(variables)]);
  await slack.connected(2);
  // In place of waiting for the dead process's claim to run out.
  await query(database.url, "UPDATE channel_messages SET due_at = now()");

  const next = await slack.write(ann, "Monday off");
  await Promise.all([said, said, next, next].map((it) => slack.deliver(it)));
  const cards = () => slack.messages.filter(({ shown }) => shown.includes("Sure?"));
  await slack.until(() => cards().length === 2, "two cards");
  for (const card of cards()) await slack.press(ann, card, "Approve");
  const open = "SELECT FROM channel_messages WHERE conversation_id IS NOT NULL";
  await expect.poll(() => query(database.url, open), { timeout: 40_000 }).toHaveLength(0);
  for (const { ts } of [said, next]) {
    const thread = slack.messages.filter(({ thread_ts }) => thread_ts === ts);
    expect(thread.map(({ shown }) => shown.split("\n")[0])).toEqual(["Sure?", "Granted"]);
    expect(thread[0]!.shown).toContain("Approved by");
  }
});
