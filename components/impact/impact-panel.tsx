"use client";

import { useQuery } from "@tanstack/react-query";
import { Bot, Lightbulb, ListX, Unlink } from "lucide-react";
import type { ReactNode } from "react";
import { editorAddress, testAddress } from "@/components/addresses";
import { getJson } from "@/components/api";
import { counted } from "@/components/editor/document/wording";
import { Callout } from "@/components/ui/callout";
import { LoadError } from "@/components/ui/load-error";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { AgentEffect, Change, Impact, Place } from "@/lib/features/impact/views";
import { ImpactList } from "./impact-list";

const VERBS: Record<AgentEffect["effect"], string> = {
  gains: "gains",
  loses: "loses",
  changed: "sees a change in",
};

interface ImpactPanelProps {
  workflowId: string;
  change: Change;
  /** With `publish`: this older version instead of the draft. */
  version?: number;
  /** The saved draft's. The panel asks again when it changes. */
  revision?: number;
}

export function ImpactPanel({
  workflowId,
  change,
  version,
  revision,
}: ImpactPanelProps): ReactNode {
  const query = `change=${change}${version === undefined ? "" : `&version=${version}`}`;
  const { data, error, refetch } = useQuery({
    queryKey: ["impact", workflowId, query, revision],
    queryFn: ({ signal }) => getJson<Impact>(`/workflows/${workflowId}/impact?${query}`, signal),
    gcTime: 0,
  });
  return (
    <section aria-label="Impact" aria-busy={!data && !error} className="space-y-2 text-sm">
      {error && <LoadError error={error} onRetry={refetch} />}
      {!error && (data ? <Findings impact={data} /> : <SkeletonRows rows={1} className="card" />)}
    </section>
  );
}

export function Findings({ impact }: { impact: Impact }): ReactNode {
  const { project_id: projectId, blocked, agents, breaks, tests, advice } = impact;
  const isCalm = agents.length + breaks.length + tests.length === 0;
  return (
    <>
      {blocked && (
        <Callout>It has problems, so its effect on agents and callers is not known.</Callout>
      )}
      {isCalm && !blocked && (
        <Callout>No agent’s tools change, and no workflow is known to break.</Callout>
      )}
      {(!isCalm || advice.length > 0) && (
        <div className="divide-y card">
          <ImpactList
            title={`Breaks ${counted(countNodes(breaks), "caller")}`}
            icon={Unlink}
            tone="danger"
            items={breaks}
          >
            {(broken) => (
              <>
                <PlaceLink projectId={projectId} place={broken} />
                <p>{broken.message}</p>
              </>
            )}
          </ImpactList>
          <ImpactList
            title={`Breaks ${counted(tests.length, "test")}`}
            icon={ListX}
            tone="danger"
            items={tests}
          >
            {({ workflow_id, workflow_name, test_name, message }) => (
              <>
                <EditorLink href={testAddress(projectId, workflow_id, test_name)}>
                  {workflow_name} › {test_name}
                </EditorLink>
                <p>{message}</p>
              </>
            )}
          </ImpactList>
          <ImpactList title="Advice" icon={Lightbulb} tone="warning" items={advice}>
            {({ message, workflow_id, workflow_name }) => (
              <>
                {message}{" "}
                {workflow_id && (
                  <EditorLink href={editorAddress(projectId, workflow_id)}>
                    Open {workflow_name}
                  </EditorLink>
                )}
              </>
            )}
          </ImpactList>
          <ImpactList
            title={`Changes the tools of ${counted(countNodes(agents), "agent")}`}
            icon={Bot}
            tone="accent"
            items={agents}
          >
            {(agent) => (
              <>
                <PlaceLink projectId={projectId} place={agent} /> {VERBS[agent.effect]}{" "}
                <span className="text-ink">{agent.tool_workflow_name}</span>
                {agent.reason && ` (${agent.reason})`}
              </>
            )}
          </ImpactList>
        </div>
      )}
    </>
  );
}

function countNodes(places: Place[]): number {
  return new Set(places.map(({ workflow_id, node_id }) => `${workflow_id} ${node_id}`)).size;
}

function PlaceLink({ projectId, place }: { projectId: string; place: Place }): ReactNode {
  const { workflow_id, workflow_name, node_id, node_name } = place;
  return (
    <EditorLink href={editorAddress(projectId, workflow_id, node_id)}>
      {workflow_name} › {node_name ?? node_id}
    </EditorLink>
  );
}

/** Opens a tab of its own, so that the dialog stays. */
function EditorLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <a
      href={href}
      target="_blank"
      rel="noreferrer"
      className="rounded-xs font-medium text-accent-ink hover:underline"
    >
      {children}
    </a>
  );
}
