import { useQuery } from "@tanstack/react-query";
import { KeyRound, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { reads } from "@/components/queries";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import type { Snippets } from "@/lib/features/snippets/views";
import { EmbedPanel } from "./embed-panel";
import { SnippetCode } from "./snippet-code";

const CLOSED = "closed";

export interface PublishedAddress {
  projectId: string;
  workflowId: string;
  version: number;
}

export function SnippetTabs({ projectId, workflowId, version }: PublishedAddress): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ["snippets", workflowId, version],
    queryFn: reads<Snippets>(`/workflows/${workflowId}/snippets`),
  });
  if (!data)
    return error ? <LoadError error={error} onRetry={refetch} /> : <SkeletonRows rows={5} />;
  const [first] = data.snippets;
  const tabs = first ? data.snippets : [{ id: CLOSED, label: "API" }];
  return (
    <Tabs defaultValue={first?.id ?? CLOSED}>
      <TabList aria-label="Ways to call it">
        {tabs.map(({ id, label }) => (
          <Tab key={id} value={id}>
            {label}
          </Tab>
        ))}
        <Tab value="embed">Embed</Tab>
      </TabList>
      {data.snippets.map((snippet) => (
        <TabPanel key={snippet.id} value={snippet.id} tabIndex={-1} className="pt-3">
          <SnippetCode {...snippet} />
          <CallingNotes projectId={projectId} data={data} />
        </TabPanel>
      ))}
      <TabPanel value={CLOSED} tabIndex={-1}>
        <EmptyState
          icon={Lock}
          title="Not open to other programs"
          description="Its access settings leave out both the API and MCP. A builder can open either, and publish again."
        />
      </TabPanel>
      <TabPanel value="embed" tabIndex={-1} className="pt-3">
        <EmbedPanel workflowId={workflowId} />
      </TabPanel>
    </Tabs>
  );
}

function CallingNotes({ projectId, data }: { projectId: string; data: Snippets }): ReactNode {
  return (
    <div className="mt-3 flex flex-col gap-3">
      {data.cautions.map((caution) => (
        <Callout key={caution} tone="warning">
          {caution}
        </Callout>
      ))}
      <Callout icon={KeyRound}>
        Put a key of this project in the variable{" "}
        <code className="font-mono text-xs text-ink">SWITCHBOARD_KEY</code>.{" "}
        {data.can_make_keys ? (
          <>
            Make one in{" "}
            <Link
              href={settingsAddress(projectId, "keys")}
              className="rounded-xs text-accent-ink underline underline-offset-2"
            >
              Settings → Keys
            </Link>
            .
          </>
        ) : (
          "An admin of the project can make you one."
        )}
      </Callout>
    </div>
  );
}
