import type { ReactNode } from "react";
import { editorAddress } from "@/components/addresses";
import { WorkflowLabels } from "@/components/projects/workflow-labels";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { Cell, HeaderCell, Row, Table } from "@/components/ui/table";
import { isCallable } from "@/lib/ai/capabilities/discovery";
import type { MappedAgent } from "@/lib/ai/capabilities/views";
import { agentKey, agentName, type MapRow } from "./map-rows";
import { ReachBadge, ReachCell } from "./reach-cell";
import { type Pairing, Remedy } from "./remedy";

interface TableProps {
  projectId: string;
  rows: MapRow[];
}

/** One agent: each reason stands beside its remedy. */
export function AgentTable({ projectId, rows }: TableProps): ReactNode {
  return (
    <Table aria-label="Capability map" className="table-fixed">
      <thead className="max-md:sr-only">
        <tr>
          <HeaderCell className="w-1/4">Workflow</HeaderCell>
          <HeaderCell className="w-52">Reach</HeaderCell>
          <HeaderCell>What to do</HeaderCell>
        </tr>
      </thead>
      <tbody>
        {rows.flatMap(({ workflow, cells }) =>
          cells.map(({ agent, reach }) => (
            <Row
              key={workflow.id}
              className="max-md:flex max-md:flex-wrap max-md:justify-between max-md:gap-1.5 max-md:p-3 max-md:*:p-0!"
            >
              <Cell className="min-w-0">
                <WorkflowLink projectId={projectId} workflow={workflow} />
                <WorkflowLabels {...workflow} />
              </Cell>
              <Cell>
                <ReachBadge reach={reach} />
              </Cell>
              <Cell className="max-md:w-full max-md:empty:hidden">
                {reach === "needs approval" && (
                  <p className="text-ink-muted">A person approves each call first.</p>
                )}
                {!isCallable(reach) && (
                  <Remedy projectId={projectId} agent={agent} workflow={workflow} reason={reach} />
                )}
              </Cell>
            </Row>
          )),
        )}
      </tbody>
    </Table>
  );
}

const PINNED = "sticky left-0 z-1 bg-surface";

interface GridProps extends TableProps {
  agents: MappedAgent[];
  onChoose: (agent: MappedAgent) => void;
}

/** Several agents, one to a column. */
export function AgentGrid({ projectId, rows, agents, onChoose }: GridProps): ReactNode {
  return (
    <Table
      aria-label="Capability map"
      className="table-fixed"
      style={{ minWidth: `${11 + 6.25 * agents.length}rem` }}
    >
      <thead className="sticky top-0 z-2 bg-surface shadow-[0_1px_var(--color-line)]">
        <tr>
          <HeaderCell className={cn(PINNED, agents.length > 4 && "w-44")}>Workflow</HeaderCell>
          {agents.map((agent) => (
            <HeaderCell
              key={agentKey(agent)}
              className="px-1.5 py-2 align-bottom whitespace-normal"
            >
              <button
                type="button"
                title="Show this agent alone"
                className="w-full rounded-sm text-left font-normal hover:underline"
                onClick={() => onChoose(agent)}
              >
                <span className="line-clamp-2 font-medium wrap-anywhere text-ink">
                  {agent.workflow_name}
                </span>
                <span className="block truncate">{agentName(agent)}</span>
                <span className="block">
                  {agent.reach.filter(isCallable).length} callable
                  {agent.version === null && ", draft"}
                </span>
              </button>
            </HeaderCell>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ workflow, cells }) => (
          <Row key={workflow.id} className="group">
            <Cell className={cn(PINNED, "py-1.5 group-hover:bg-subtle")}>
              <WorkflowLink projectId={projectId} workflow={workflow} />
              <WorkflowLabels groups={workflow.groups} tags={[]} />
            </Cell>
            {cells.map((cell) => (
              <Cell key={agentKey(cell.agent)} className="px-1.5 py-1.5">
                <ReachCell projectId={projectId} workflow={workflow} {...cell} />
              </Cell>
            ))}
          </Row>
        ))}
      </tbody>
    </Table>
  );
}

function WorkflowLink({ projectId, workflow }: Omit<Pairing, "agent">): ReactNode {
  return (
    <Link
      href={editorAddress(projectId, workflow.id)}
      title={workflow.name}
      className="block truncate rounded-xs font-medium hover:underline"
    >
      {workflow.name}
    </Link>
  );
}
