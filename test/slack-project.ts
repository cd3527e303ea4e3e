// Slack for a product that runs in the test's own process.
import { expect, onTestFinished } from "vitest";
import { prisma } from "@/lib/platform/db/client";
import { settings } from "@/lib/platform/settings/settings";
import type { Project } from "./api-client";
import { member } from "./member";
import { startSlack, type SlackServer } from "./slack-server";

/** A new stand-in, to which this process is pointed. */
export async function useSlack(): Promise<SlackServer> {
  const slack = await startSlack();
  settings().slackUrl = slack.url;
  return slack;
}

/** For one test: the project answers in Slack with this document, and has two members there. */
export async function answerInSlack(project: Project, document: unknown) {
  const slack = await useSlack();
  onTestFinished(async () => {
    await prisma().channel.deleteMany({ where: { projectId: project.id } });
    await slack.connected(0);
    await slack.close();
  });
  const workflow = await project.publish(document);
  const path = `/projects/${project.id}/slack`;
  await project.api.ok("PUT", path, { ...slack.tokens, workflow_id: workflow.id });
  const join = async () => {
    const actor = await member(project);
    return { actor, ...slack.addUser(actor.email.toUpperCase()) };
  };
  return { slack, project, workflow, path, ann: await join(), bob: await join() };
}

/** Until nothing more will be posted. */
export async function allAnswered(): Promise<void> {
  const where = { conversationId: { not: null } };
  const count = () => prisma().channelMessage.count({ where });
  await expect.poll(count, { interval: 20, timeout: 30_000 }).toBe(0);
}
