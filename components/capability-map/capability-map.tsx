"use client";

import { SearchX, Waypoints } from "lucide-react";
import { type ReactNode, useDeferredValue, useState } from "react";
import { workflowListAddress } from "@/components/addresses";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { SearchInput } from "@/components/ui/input";
import { ButtonLink, Link } from "@/components/ui/link";
import { NodeIcon } from "@/components/ui/node-icon";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Select } from "@/components/ui/select";
import { isCallable } from "@/lib/ai/capabilities/discovery";
import type { CapabilityMap, MappedAgent } from "@/lib/ai/capabilities/views";
import { agentKey, agentName, mapRows, type ReachFilter } from "./map-rows";
import { AgentGrid, AgentTable } from "./map-table";
import { agentAddress } from "./remedy";

const PAGE = 50;
/** More columns than this need more than a page's usual width. */
const FEW_AGENTS = 7;

/** Each is a cell in every row, so a hundred at once would make the page slow. */
const COLUMNS = 20;

const FILTERS = [
  { value: "all", label: "All" },
  { value: "callable", label: "Callable" },
  { value: "not callable", label: "Not callable" },
] as const;

interface MapProps {
  projectId: string;
  map: CapabilityMap;
}

export function CapabilityMapPage({ projectId, map }: MapProps): ReactNode {
  return (
    <Page className={map.agents.length > FEW_AGENTS ? "max-w-7xl" : undefined}>
      <PageHeader
        title="Capability map"
        description="Which Super Agent can call which workflow in its next run, and why not."
      />
      {map.agents.length > 0 ? (
        <MapBrowser projectId={projectId} map={map} />
      ) : (
        <EmptyState
          icon={Waypoints}
          className="card"
          title="No Super Agent yet"
          description="Put one in a workflow, or start from the Front door template. What it can call then shows here."
          action={
            <ButtonLink href={workflowListAddress(projectId)}>Go to the workflows</ButtonLink>
          }
        />
      )}
    </Page>
  );
}

function MapBrowser({ projectId, map }: MapProps): ReactNode {
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState<ReachFilter>("all");
  const [chosen, setChosen] = useState("");
  const [shown, setShown] = useState(PAGE);
  const [columns, setColumns] = useState(COLUMNS);
  const agents = map.agents.filter((agent) => chosen === "" || agentKey(agent) === chosen);
  const found = mapRows({ ...map, agents }, useDeferredValue(search), filter);
  const table = {
    projectId,
    rows: found.slice(0, shown).map((row) => ({ ...row, cells: row.cells.slice(0, columns) })),
  };
  const only = agents.length === 1 ? agents[0] : undefined;
  const options = map.agents.map((agent) => ({ value: agentKey(agent), label: agentTitle(agent) }));

  function clear(): void {
    setSearch("");
    setFilter("all");
  }

  return (
    <>
      <div className="mb-3 flex flex-wrap items-center gap-2">
        <SearchInput
          label="Search workflows and reasons"
          className="w-full sm:w-64"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        {options.length > 1 && (
          <Select
            aria-label="Super Agent"
            className="w-full sm:w-64"
            value={chosen}
            onValueChange={setChosen}
            options={[{ value: "", label: "All Super Agents" }, ...options]}
          />
        )}
        <SegmentedControl label="Show" value={filter} onValueChange={setFilter} options={FILTERS} />
        <p role="status" className="ml-auto text-ink-faint">
          {found.length} of {map.workflows.length}
        </p>
      </div>
      <div className="overflow-hidden card">
        {only && <AgentSummary projectId={projectId} agent={only} />}
        {found.length === 0 ? (
          <EmptyState
            icon={SearchX}
            title="No workflow matches"
            action={<Button onClick={clear}>Show all</Button>}
          />
        ) : only ? (
          <AgentTable {...table} />
        ) : (
          <div className="max-h-[max(20rem,100dvh-18rem)] scroll-pt-20 scroll-pl-44 overflow-auto">
            <AgentGrid
              {...table}
              agents={agents.slice(0, columns)}
              onChoose={(it) => setChosen(agentKey(it))}
            />
          </div>
        )}
      </div>
      {found.length > shown && (
        <Button className="mt-3" onClick={() => setShown(shown + 2 * PAGE)}>
          Show more ({found.length - shown} left)
        </Button>
      )}
      {agents.length > columns && (
        <Button className="mt-3 ml-2" onClick={() => setColumns(columns + COLUMNS)}>
          Show more agents ({agents.length - columns} left)
        </Button>
      )}
    </>
  );
}

function agentTitle(agent: MappedAgent): string {
  return `${agent.workflow_name} › ${agentName(agent)}`;
}

function AgentSummary({ projectId, agent }: { projectId: string; agent: MappedAgent }): ReactNode {
  return (
    <div className="flex items-center gap-3 border-b bg-subtle px-4 py-3">
      <NodeIcon type="orchestrator" />
      <div className="min-w-0">
        <Link
          href={agentAddress(projectId, agent)}
          className="rounded-xs font-medium wrap-anywhere hover:underline"
        >
          {agentTitle(agent)}
        </Link>
        <p className="text-xs text-ink-muted">
          {agent.reach.filter(isCallable).length} callable ·{" "}
          {agent.version === null
            ? "Not published: this is its draft."
            : `Version ${agent.version}. A change to the agent counts here once it is published.`}
        </p>
      </div>
    </div>
  );
}
