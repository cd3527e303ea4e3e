"use client";

import { Plus, SearchX, Upload, Workflow } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { ActionResult } from "@/components/api";
import { reportAction } from "@/components/report-action";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { SearchInput } from "@/components/ui/input";
import { Page, PageHeader } from "@/components/ui/page-layout";
import type { JsonObject } from "@/lib/contract/json";
import type { Limits } from "@/lib/contract/limits";
import type { WorkflowSummary } from "@/lib/projects/views";
import { ImportWorkflowForm } from "./import-workflow-form";
import { NewWorkflowForm } from "./new-workflow-form";
import { WorkflowTable } from "./workflow-table";

interface WorkflowListProps {
  projectId: string;
  workflows: WorkflowSummary[];
  /** Of those that are open to chat. */
  chatIds: string[];
  canBuild: boolean;
  limits: Limits;
  actions: {
    create: (projectId: string, document: JsonObject | string) => Promise<ActionResult<string>>;
    remove: (id: string) => Promise<ActionResult<void>>;
  };
}

export function WorkflowList({
  projectId,
  workflows,
  chatIds,
  canBuild,
  limits,
  actions,
}: WorkflowListProps): ReactNode {
  const router = useRouter();
  const [search, setSearch] = useState("");
  const [adding, setAdding] = useState<"blank" | "file" | null>(null);
  const [doomed, setDoomed] = useState<WorkflowSummary | null>(null);
  const found = searchWorkflows(workflows, search);
  const creation = {
    create: (document: JsonObject | string) => actions.create(projectId, document),
    onCreated: (id: string) => router.push(`/projects/${projectId}/workflows/${id}`),
  };
  const addButtons = canBuild && (
    <>
      <Button onClick={() => setAdding("file")}>
        <Upload />
        Import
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
        description="Publish one, and this project's Super Agents can call it."
        actions={
          workflows.length > 0 && (
            <>
              <SearchInput
                label="Search workflows"
                className="w-full sm:w-56"
                value={search}
                onChange={(event) => setSearch(event.target.value)}
              />
              {addButtons}
            </>
          )
        }
      />
      <div className="overflow-hidden card">
        {workflows.length === 0 ? (
          <EmptyState
            icon={Workflow}
            title="No workflows yet"
            description={
              canBuild
                ? "Draw one on the canvas, or import a JSON or YAML file."
                : "They appear here once a builder publishes them."
            }
            action={addButtons}
          />
        ) : found.length === 0 ? (
          <EmptyState
            icon={SearchX}
            title={`No workflow matches “${search.trim()}”`}
            action={<Button onClick={() => setSearch("")}>Clear the search</Button>}
          />
        ) : (
          <WorkflowTable
            workflows={found}
            chatIds={chatIds}
            canBuild={canBuild}
            onDelete={setDoomed}
          />
        )}
      </div>
      <Dialog open={adding === "blank"} onOpenChange={() => setAdding(null)} title="New workflow">
        <NewWorkflowForm {...creation} />
      </Dialog>
      <Dialog
        open={adding === "file"}
        onOpenChange={() => setAdding(null)}
        title="Import a workflow"
        description="It arrives as a draft, which nothing can call until you publish it."
      >
        <ImportWorkflowForm limits={limits} {...creation} />
      </Dialog>
      {doomed && (
        <Confirm
          open
          onOpenChange={() => setDoomed(null)}
          title={`Delete “${doomed.name}”?`}
          description={
            doomed.published_version === null
              ? "Its draft and any versions are deleted for good. Its past runs stay."
              : "It is published: agents and API clients can no longer call it. Its draft and versions are deleted for good. Its past runs stay."
          }
          confirmLabel="Delete workflow"
          onConfirm={() => reportAction(actions.remove(doomed.id), `Deleted “${doomed.name}”.`)}
        />
      )}
    </Page>
  );
}

/** Those that hold every word, Super Agents first: they are the project's ways in. */
function searchWorkflows(workflows: WorkflowSummary[], search: string): WorkflowSummary[] {
  const words = search.toLowerCase().split(/\s+/);
  return workflows
    .filter(({ name, slug, description }) => {
      const text = `${name} ${slug} ${description}`.toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => Number(b.has_super_agent) - Number(a.has_super_agent));
}
