"use client";

import { Download, LayoutTemplate, Plus, SearchX, Upload, Waypoints, Workflow } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { editorAddress } from "@/components/addresses";
import { once } from "@/components/idempotency";
import { ImpactPanel } from "@/components/impact/impact-panel";
import { reportAction, warnOf } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { SkeletonRows } from "@/components/ui/skeleton";
import { toast } from "@/components/ui/toast";
import type { JsonObject } from "@/lib/core/json";
import type { Limits } from "@/lib/core/limits";
import type { ImportReport } from "@/lib/features/transfer/shapes";
import { tally } from "@/lib/features/transfer/wording";
import type { WorkflowSummary } from "@/lib/projects/views";
import {
  changeWorkflowsAction,
  createWorkflowAction,
  deleteWorkflowAction,
  importWorkflowsAction,
} from "@/lib/server/actions/workflows";
import { AddWorkflowDialogs, type Origin } from "./add-workflow-dialogs";
import { BulkBar } from "./bulk-bar";
import { ExportDialog } from "./export-dialog";
import { type Beginning, FirstSteps } from "./first-steps";
import { NO_FILTERS, useFoundWorkflows } from "./use-found-workflows";
import { WorkflowFilters } from "./workflow-filters";
import { WorkflowTable } from "./workflow-table";

interface WorkflowListProps {
  projectId: string;
  workflows: WorkflowSummary[];
  /** Of those that are open to chat. */
  chatIds: string[];
  canBuild: boolean;
  /** Null once the project is past its first steps. */
  beginning: Beginning | null;
  limits: Limits;
}

export function WorkflowList({
  projectId,
  workflows,
  chatIds,
  canBuild,
  beginning,
  limits,
}: WorkflowListProps): ReactNode {
  const router = useRouter();
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [adding, setAdding] = useState<Origin | null>(null);
  const [deleting, setDeleting] = useState<WorkflowSummary | null>(null);
  const [exporting, setExporting] = useState<WorkflowSummary | "project" | null>(null);
  const { finding, change, found, isSearching, error, retry } = useFoundWorkflows(
    projectId,
    workflows,
    canBuild,
  );
  const search = finding.search.trim();
  const creation = {
    create: (document: JsonObject) => once("workflow", createWorkflowAction)(projectId, document),
    onCreated: (id: string) => router.push(editorAddress(projectId, id)),
  };

  function select(some: WorkflowSummary[], isSelected: boolean): void {
    const next = new Set(selected);
    for (const { id } of some) next[isSelected ? "add" : "delete"](id);
    setSelected(next);
  }

  function onImported({ workflows: imported, warnings }: ImportReport): void {
    const [only, other] = imported;
    toast.success(`Imported: ${tally(imported)}.`);
    warnOf(warnings);
    if (only?.id && !other && !only.published) creation.onCreated(only.id);
    else setAdding(null);
  }

  const addButtons = canBuild && (
    <>
      <Button onClick={() => setAdding("file")}>
        <Upload />
        <span className="max-sm:sr-only">Import</span>
      </Button>
      <Button onClick={() => setAdding("template")}>
        <LayoutTemplate />
        Templates
      </Button>
      <Button variant="primary" onClick={() => setAdding("blank")}>
        <Plus />
        New workflow
      </Button>
    </>
  );

  return (
    <Page>
      <PageHeader
        title="Workflows"
        description={
          canBuild
            ? "Publish one, and this project's Super Agents can call it."
            : "What you can run or chat with in this project."
        }
        actions={workflows.length > 0 && addButtons}
      />
      {beginning && (
        <FirstSteps
          projectId={projectId}
          workflows={workflows}
          onAddCapability={() => setAdding("blank")}
          {...beginning}
          {...creation}
        />
      )}
      {workflows.length > 0 && (
        <div className="mb-3 flex flex-wrap gap-2">
          <WorkflowFilters {...{ workflows, canBuild, finding }} onChange={change} />
          {canBuild && (
            <Button variant="ghost" onClick={() => setExporting("project")}>
              <Download />
              <span className="max-sm:sr-only">Export</span>
            </Button>
          )}
          {canBuild && (
            <ButtonLink variant="ghost" href={`/projects/${projectId}/capabilities`}>
              <Waypoints />
              Capability map
            </ButtonLink>
          )}
        </div>
      )}
      {error && (
        <LoadError
          title="The nodes could not be searched"
          error={error}
          onRetry={retry}
          className="mb-3"
        />
      )}
      <div className="overflow-hidden card">
        {workflows.length === 0 ? (
          <EmptyState
            icon={Workflow}
            title="No workflows yet"
            description={
              canBuild
                ? "Draw one on the canvas, start from a template, or import JSON or YAML files."
                : "They appear here once a builder publishes them."
            }
            action={addButtons}
          />
        ) : found.length === 0 && isSearching ? (
          <SkeletonRows rows={3} />
        ) : found.length === 0 ? (
          <EmptyState
            icon={SearchX}
            title={search ? `No workflow matches “${search}”` : "No workflow passes these filters"}
            action={<Button onClick={() => change(NO_FILTERS)}>Clear the search</Button>}
          />
        ) : (
          <WorkflowTable
            workflows={found}
            chatIds={chatIds}
            canBuild={canBuild}
            onExport={setExporting}
            onDelete={setDeleting}
            selected={selected}
            onSelect={select}
          />
        )}
      </div>
      <BulkBar
        chosen={found.filter(({ id }) => selected.has(id))}
        knownTags={workflows.flatMap(({ tags }) => tags)}
        change={(body) => changeWorkflowsAction(projectId, body)}
        onClear={() => setSelected(new Set())}
      />
      <AddWorkflowDialogs
        origin={adding}
        onOriginChange={setAdding}
        limits={limits}
        importFiles={(request) => importWorkflowsAction(projectId, request)}
        onImported={onImported}
        {...creation}
      />
      {exporting && (
        <ExportDialog
          projectId={projectId}
          workflow={exporting === "project" ? null : exporting}
          onClose={() => setExporting(null)}
        />
      )}
      {deleting && (
        <Confirm
          open
          onOpenChange={() => setDeleting(null)}
          title={`Delete “${deleting.name}”?`}
          description={
            deleting.published_version === null
              ? "Its draft and any versions are deleted for good, with what it remembers. Its past runs and conversations stay."
              : "It is published: agents and API clients can no longer call it. Its draft and versions are deleted for good, with what it remembers. Its past runs and conversations stay."
          }
          size="md"
          confirmLabel="Delete workflow"
          onConfirm={() =>
            reportAction(deleteWorkflowAction(deleting.id), `Deleted “${deleting.name}”.`)
          }
        >
          <ImpactPanel workflowId={deleting.id} change="delete" />
        </Confirm>
      )}
    </Page>
  );
}
