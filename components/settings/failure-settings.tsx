"use client";

import type { ReactNode } from "react";
import { formErrors } from "@/components/form-errors";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Page, PageHeader } from "@/components/ui/page-layout";
import { Select, type SelectOption } from "@/components/ui/select";
import { toast } from "@/components/ui/toast";
import { useAction } from "@/components/use-action";
import type { ProjectView } from "@/lib/projects/views";
import { setFailureWorkflowAction } from "@/lib/server/actions/projects";

const LABELS = { on_failure_workflow_id: "Workflow to run" };

interface FailureSettingsProps {
  project: ProjectView;
  workflows: SelectOption[];
}

export function FailureSettings({ project, workflows }: FailureSettingsProps): ReactNode {
  const saving = useAction(setFailureWorkflowAction, () => toast.success("Saved."));
  const { fields, general } = formErrors(saving.error, LABELS);
  return (
    <Page>
      <PageHeader
        title="Failures"
        description="Run a workflow whenever a published one fails or times out, so that somebody hears of it."
      />
      {project.on_failure_problem && (
        <Callout tone="danger" title="The last failure was not reported" className="mb-4">
          {project.on_failure_problem}
        </Callout>
      )}
      <div className="card p-4">
        <Field
          label={LABELS.on_failure_workflow_id}
          error={fields.on_failure_workflow_id ?? general ?? undefined}
          hint="It gets a message, the error and the run’s url. Past ten failures in a minute, it runs once a minute with their count. The template “Failure alert” is a start."
        >
          <Select
            className="max-w-sm"
            options={[{ value: "", label: "None" }, ...workflows]}
            value={project.on_failure_workflow_id ?? ""}
            onValueChange={(id) => saving.run(project.id, id || null)}
          />
        </Field>
      </div>
    </Page>
  );
}
