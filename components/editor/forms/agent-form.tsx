import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { LoadError } from "@/components/ui/load-error";
import type { Candidate } from "@/lib/ai/capabilities/views";
import { listOf, textOf } from "@/lib/core/json";
import { useEditor } from "../editor-context";
import { FieldGroup } from "../fields/path-field";
import { PickRow, RemoveRow } from "../fields/row-buttons";
import { Section } from "../fields/section";
import { useCandidates } from "../project-queries";
import { AgentAdvanced, type Limit } from "./agent-advanced";
import { AttachmentsSection } from "./attachments-section";
import { isNamedBy } from "./capability-rows";
import { CollectionsSection } from "./collections-section";
import { InputsSection } from "./inputs-section";
import { McpServersSection } from "./mcp-servers-section";
import type { NodeFormProps } from "./node-form";
import { OutputsSection } from "./outputs-section";
import { SharedPromptSection } from "./shared-prompt-section";
import { ToolPreview } from "./tool-preview";

const LIMITS: Limit[] = [
  {
    name: "max_iterations",
    label: "Max iterations",
    hint: "Turns of the model in which it may call workflows and tools.",
  },
];

export function AgentForm(form: NodeFormProps): ReactNode {
  return (
    <>
      <SharedPromptSection {...form} />
      <Section>
        <PickedWorkflows {...form} />
      </Section>
      <CollectionsSection
        form={form}
        name="collections"
        hint="The collections that it may search."
      />
      <McpServersSection {...form} />
      <AttachmentsSection {...form} />
      <InputsSection {...form} />
      <OutputsSection {...form} />
      <AgentAdvanced form={form} limits={LIMITS} />
    </>
  );
}

function PickedWorkflows({ config, set }: NodeFormProps): ReactNode {
  const { workflowId } = useEditor();
  const { data: candidates, error, refetch } = useCandidates();
  const keys = listOf(config.tool_workflow_ids).map(textOf);
  const options = (candidates ?? [])
    .filter((it) => it.workflow_id !== workflowId && !keys.some((key) => isNamedBy(it, key)))
    .map(({ workflow_id, workflow_name, slug, published }) => ({
      value: workflow_id,
      label: workflow_name,
      note: published ? slug : "not published",
    }));
  return (
    <FieldGroup
      path="config.tool_workflow_ids"
      label="Workflows it may call"
      hint="Only these. A Super Agent finds them by itself."
    >
      {error && <LoadError error={error} onRetry={refetch} />}
      {candidates &&
        keys.map((key, index) => (
          <PickedWorkflow
            key={index}
            path={`config.tool_workflow_ids.${index}`}
            name={key}
            candidate={candidates.find((it) => isNamedBy(it, key))}
            onRemove={() => set("tool_workflow_ids", keys.toSpliced(index, 1))}
          />
        ))}
      <PickRow
        label="Search workflows"
        groups={() => [{ options }]}
        onPick={(id) => set("tool_workflow_ids", [...keys, id])}
        disabled={!candidates}
      >
        Add workflow
      </PickRow>
    </FieldGroup>
  );
}

interface PickedWorkflowProps {
  path: string;
  /** The id or slug that the node holds. */
  name: string;
  candidate: Candidate | undefined;
  onRemove: () => void;
}

function PickedWorkflow({ path, name, candidate, onRemove }: PickedWorkflowProps): ReactNode {
  const label = candidate?.workflow_name ?? name;
  return (
    <div
      data-row
      data-path={path}
      className="flex items-center gap-1 rounded-lg border bg-subtle pr-1 pl-2.5"
    >
      <span className="flex-1 truncate font-medium">{label}</span>
      {!candidate && <Badge tone="danger">not found</Badge>}
      {candidate?.published === null && <Badge tone="warning">not published</Badge>}
      {candidate && <ToolPreview candidate={candidate} />}
      <RemoveRow label={`Remove ${label}`} onRemove={onRemove} />
    </div>
  );
}
