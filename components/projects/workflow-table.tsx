"use client";

import { Download, Ellipsis, MessagesSquare, Pencil, Play, Trash2, Workflow } from "lucide-react";
import { type ReactNode, useState } from "react";
import { editorAddress, runAddress, runPageAddress } from "@/components/addresses";
import { chatAddress } from "@/components/chat/addresses";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { DropdownMenu, MenuItem } from "@/components/ui/dropdown-menu";
import { IconButton } from "@/components/ui/icon-button";
import { ButtonLink, Link } from "@/components/ui/link";
import { NodeIcon } from "@/components/ui/node-icon";
import { StatusIcon } from "@/components/ui/status";
import { Cell, HeaderCell, Row, ROW_LINK_STYLE, Table } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { WorkflowSummary } from "@/lib/projects/views";
import { NodeMatches, WorkflowLabels } from "./workflow-labels";

interface WorkflowTableProps {
  workflows: WorkflowSummary[];
  chatIds: string[];
  canBuild: boolean;
  onExport: (workflow: WorkflowSummary) => void;
  onDelete: (workflow: WorkflowSummary) => void;
  selected: ReadonlySet<string>;
  onSelect: (workflows: WorkflowSummary[], isSelected: boolean) => void;
}

type RowProps = Omit<WorkflowTableProps, "workflows"> & { workflow: WorkflowSummary };

const PAGE = 50;

export function WorkflowTable({ workflows, ...shared }: WorkflowTableProps): ReactNode {
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      <Table aria-label="Workflows" className="table-fixed">
        <thead>
          <tr>
            {shared.canBuild && (
              <HeaderCell className="w-9 pr-0">
                <Checkbox
                  aria-label={`Select all ${workflows.length}`}
                  checked={workflows.every(({ id }) => shared.selected.has(id))}
                  onCheckedChange={(isOn) => shared.onSelect(workflows, isOn)}
                />
              </HeaderCell>
            )}
            <HeaderCell>Name</HeaderCell>
            <HeaderCell className="w-40 max-sm:hidden">State</HeaderCell>
            <HeaderCell className="w-36 max-sm:hidden">Last run</HeaderCell>
            <HeaderCell className="w-32 sm:w-52">
              <span className="sr-only">Actions</span>
            </HeaderCell>
          </tr>
        </thead>
        <tbody>
          {workflows.slice(0, shown).map((workflow) => (
            <WorkflowRow key={workflow.id} workflow={workflow} {...shared} />
          ))}
        </tbody>
      </Table>
      {workflows.length > shown && (
        <Button variant="ghost" className="m-2" onClick={() => setShown(shown + 2 * PAGE)}>
          Show more ({workflows.length - shown} left)
        </Button>
      )}
    </>
  );
}

function WorkflowRow(props: RowProps): ReactNode {
  const { workflow, chatIds, canBuild, selected, onSelect, onExport, onDelete } = props;
  const { name, description } = workflow;
  const editor = editorAddress(workflow.project_id, workflow.id);
  const runPage = runPageAddress(workflow.project_id, workflow.id);
  return (
    <Row>
      {canBuild && (
        <Cell className="pr-0">
          <Checkbox
            aria-label={`Select ${name}`}
            className="relative z-1 after:absolute after:-inset-3"
            checked={selected.has(workflow.id)}
            onCheckedChange={(isOn) => onSelect([workflow], isOn)}
          />
        </Cell>
      )}
      <Cell>
        <div className="flex items-center gap-3">
          <WorkflowIcon hasSuperAgent={workflow.has_super_agent} />
          <div className="min-w-0">
            <div className="flex items-center gap-2">
              <Link href={canBuild ? editor : runPage} className={cn(ROW_LINK_STYLE, "truncate")}>
                {name}
              </Link>
              {workflow.has_super_agent && (
                <Badge tone="accent" className="max-sm:hidden">
                  Super Agent
                </Badge>
              )}
            </div>
            <p className="truncate text-xs text-ink-faint">{description || "No description"}</p>
            <WorkflowLabels {...workflow} />
            <NodeMatches workflow={workflow} />
            <div className="mt-1 flex flex-wrap items-center gap-x-2 text-xs sm:hidden">
              <PublishedState workflow={workflow} canBuild={canBuild} />
              {workflow.last_run && <LastRun workflow={workflow} canBuild={canBuild} />}
            </div>
          </div>
        </div>
      </Cell>
      <Cell className="max-sm:hidden">
        <PublishedState workflow={workflow} canBuild={canBuild} />
      </Cell>
      <Cell className="max-sm:hidden">
        <LastRun workflow={workflow} canBuild={canBuild} />
      </Cell>
      <Cell>
        <div className="flex justify-end gap-1 *:relative">
          {chatIds.includes(workflow.id) && (
            <ButtonLink
              size="sm"
              className="max-sm:hidden"
              href={chatAddress(workflow.project_id, workflow.id)}
              aria-label={`Chat with ${name}`}
            >
              <MessagesSquare />
              Chat
            </ButtonLink>
          )}
          {workflow.published_version !== null && (
            <ButtonLink size="sm" href={runPage} aria-label={`Run ${name}`}>
              <Play />
              Run
            </ButtonLink>
          )}
          {canBuild && (
            <DropdownMenu
              trigger={
                <IconButton label={`Actions for ${name}`} size="sm">
                  <Ellipsis />
                </IconButton>
              }
            >
              <MenuItem asChild>
                <Link href={editor}>
                  <Pencil />
                  Edit
                </Link>
              </MenuItem>
              <MenuItem onSelect={() => onExport(workflow)}>
                <Download />
                Export
              </MenuItem>
              <MenuItem danger onSelect={() => onDelete(workflow)}>
                <Trash2 />
                Delete
              </MenuItem>
            </DropdownMenu>
          )}
        </div>
      </Cell>
    </Row>
  );
}

function WorkflowIcon({ hasSuperAgent }: { hasSuperAgent: boolean }): ReactNode {
  if (hasSuperAgent) return <NodeIcon type="orchestrator" />;
  return (
    <span className="flex size-7 shrink-0 items-center justify-center rounded-md bg-muted text-ink-muted">
      <Workflow aria-hidden className="size-4" />
    </span>
  );
}

function PublishedState({
  workflow,
  canBuild,
}: Pick<RowProps, "workflow" | "canBuild">): ReactNode {
  if (workflow.published_version === null) return <Badge>Not published</Badge>;
  return (
    <>
      <Badge tone="success">Published v{workflow.published_version}</Badge>
      {canBuild && workflow.has_unpublished_changes && (
        <p className="text-xs text-warning">Unpublished changes</p>
      )}
    </>
  );
}

function LastRun({ workflow, canBuild }: Pick<RowProps, "workflow" | "canBuild">): ReactNode {
  const { last_run: run, project_id: projectId } = workflow;
  if (!run) return <span className="text-ink-faint">Never</span>;
  const href = canBuild
    ? runAddress(projectId, run.id)
    : `${runPageAddress(projectId, workflow.id)}?run=${run.id}`;
  return (
    <Link
      href={href}
      className="relative flex h-6 w-fit items-center gap-1.5 rounded-xs text-ink-muted hover:text-ink hover:underline"
    >
      <StatusIcon status={run.status} className="size-3.5" />
      <RelativeTime time={run.started_at} />
    </Link>
  );
}
