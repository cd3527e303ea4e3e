import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { ProjectPageProps } from "@/app/page-props";
import { orNotFound, requireActor } from "@/app/session";
import { SlackSettings } from "@/components/settings/slack-settings";
import { getSlack, listAnswerers } from "@/lib/features/channels/slack/settings";

export const metadata: Metadata = { title: "Slack" };

export default async function SlackPage({ params }: ProjectPageProps): Promise<ReactNode> {
  const actor = await requireActor();
  const { projectId } = await params;
  const slack = await orNotFound(getSlack(actor, projectId));
  const workflows = (await listAnswerers(actor, projectId))
    .map(({ id, name }) => ({ value: id, label: name }))
    .sort((one, other) => one.label.localeCompare(other.label));
  return <SlackSettings projectId={projectId} initial={slack} workflows={workflows} />;
}
