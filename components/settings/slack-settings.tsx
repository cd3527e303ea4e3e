"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { reads } from "@/components/queries";
import { reportAction } from "@/components/report-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Confirm } from "@/components/ui/confirm";
import { CopyButton } from "@/components/ui/copy-button";
import { Disclosure } from "@/components/ui/disclosure";
import { Page, PageHeader } from "@/components/ui/page-layout";
import type { SelectOption } from "@/components/ui/select";
import type { Tone } from "@/components/ui/tone";
import type { SlackView } from "@/lib/features/channels/slack/views";
import { deleteSlackAction } from "@/lib/server/actions/slack";
import { SlackForm } from "./slack-form";

const STATES: Record<SlackView["state"], [label: string, tone: Tone]> = {
  not_set_up: ["Not set up", "neutral"],
  connecting: ["Connecting…", "info"],
  connected: ["Connected", "success"],
  disconnected: ["Not connected", "danger"],
  held: ["Held until the instance is resumed", "warning"],
};

interface SlackSettingsProps {
  projectId: string;
  initial: SlackView;
  workflows: SelectOption[];
}

export function SlackSettings({ projectId, initial, workflows }: SlackSettingsProps): ReactNode {
  const queries = useQueryClient();
  const queryKey = ["slack", projectId];
  const { data: slack, refetch } = useQuery({
    queryKey,
    queryFn: reads<SlackView>(`/projects/${projectId}/slack`),
    initialData: initial,
    gcTime: 0,
    refetchInterval: ({ state }) => (state.data?.state === "connecting" ? 1000 : 3000),
  });
  const [isLeaving, setLeaving] = useState(false);
  const isSetUp = slack.state !== "not_set_up";
  const [label, tone] = STATES[slack.state];
  return (
    <Page>
      <PageHeader
        title="Slack"
        description="Members ask in a direct message or with a mention. Each is known by their email, and answered where only they can read it."
        actions={isSetUp && <Button onClick={() => setLeaving(true)}>Disconnect</Button>}
      />
      <div className="flex flex-col gap-4">
        <p role="status" className="flex flex-wrap items-center gap-2 wrap-anywhere">
          <Badge tone={tone}>{label}</Badge>
          {slack.name}
        </p>
        {slack.problem && (
          <Callout tone="danger" title="The last try failed">
            {slack.problem}
          </Callout>
        )}
        {isSetUp && !workflows.some(({ value }) => value === slack.workflow_id) && (
          <Callout tone="warning" title="No workflow answers">
            The one that did has been deleted or unpublished, or no longer takes a message in chat.
          </Callout>
        )}
        <Disclosure
          key={String(isSetUp)}
          label="Make the app in Slack"
          defaultOpen={!isSetUp}
          className="card p-4"
        >
          <Steps manifest={JSON.stringify(slack.manifest, null, 2)} />
        </Disclosure>
        <SlackForm
          {...{ projectId, slack, workflows }}
          onSaved={(saved) => queries.setQueryData(queryKey, saved)}
        />
      </div>
      <Confirm
        open={isLeaving}
        onOpenChange={setLeaving}
        title="Disconnect from Slack?"
        description="The tokens are deleted, and nothing more is answered there. Conversations stay in Chat."
        confirmLabel="Disconnect"
        onConfirm={() => reportAction(deleteSlackAction(projectId), () => refetch())}
      />
    </Page>
  );
}

function Steps({ manifest }: { manifest: string }): ReactNode {
  return (
    <div className="grid gap-4 md:grid-cols-2">
      <ol className="list-decimal space-y-2 pl-5 text-ink-muted [&_b]:font-medium [&_b]:text-ink">
        <li>
          At{" "}
          <a className="link" href="https://api.slack.com/apps" target="_blank" rel="noreferrer">
            api.slack.com/apps
          </a>
          , choose <b>Create New App</b> and <b>From a manifest</b>, and paste this one.
        </li>
        <li>
          Under <b>Install App</b>, install it to your workspace. That gives the bot token.
        </li>
        <li>
          Under <b>Basic Information</b>, generate an app-level token with the scope{" "}
          <code>connections:write</code>.
        </li>
        <li>Paste both below. Switchboard calls Slack, so it needs no public address.</li>
      </ol>
      <div className="relative min-w-0">
        <pre
          role="group"
          aria-label="Manifest"
          tabIndex={0}
          className="max-h-52 overflow-auto rounded-md border bg-subtle p-3 font-mono text-xs/5"
        >
          {manifest}
        </pre>
        <CopyButton label="Copy the manifest" text={manifest} className="absolute top-2 right-4" />
      </div>
    </div>
  );
}
