import { useQuery } from "@tanstack/react-query";
import { KeyRound, Lock } from "lucide-react";
import type { ReactNode } from "react";
import { settingsAddress } from "@/components/addresses";
import { reads } from "@/components/queries";
import { Callout } from "@/components/ui/callout";
import { CopyButton } from "@/components/ui/copy-button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import type { Snippet, Snippets } from "@/lib/features/snippets/views";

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
  if (!first) {
    const description =
      "Its access settings leave out both the API and MCP. A builder can open either, and publish again.";
    return <EmptyState icon={Lock} title="Not open to other programs" description={description} />;
  }
  return (
    <div className="flex flex-col gap-3">
      <Tabs defaultValue={first.id}>
        <TabList aria-label="Ways to call it">
          {data.snippets.map(({ id, label }) => (
            <Tab key={id} value={id}>
              {label}
            </Tab>
          ))}
        </TabList>
        {data.snippets.map((snippet) => (
          <TabPanel key={snippet.id} value={snippet.id} tabIndex={-1} className="pt-3">
            <SnippetCode {...snippet} />
          </TabPanel>
        ))}
      </Tabs>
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

function SnippetCode({ label, code, note }: Snippet): ReactNode {
  return (
    <>
      <div className="relative rounded-lg border bg-subtle">
        <pre
          role="group"
          tabIndex={0}
          aria-label={`${label} snippet`}
          className="max-h-[50vh] overflow-auto rounded-lg p-3 pr-11 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap"
        >
          {code}
        </pre>
        <CopyButton text={code} label="Copy the snippet" className="absolute top-2 right-2" />
      </div>
      <p className="mt-2 text-xs/4.5 wrap-anywhere text-ink-muted">{note}</p>
    </>
  );
}
