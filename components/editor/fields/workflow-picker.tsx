import { ArrowUpRight, ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { editorAddress } from "@/components/addresses";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { CONTROL_STYLE } from "@/components/ui/control-style";
import { useFieldControl } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { LoadError } from "@/components/ui/load-error";
import type { Candidate } from "@/lib/ai/capabilities/views";
import { textOf, type Json } from "@/lib/core/json";
import { useEditor } from "../editor-context";
import { isNamedBy } from "../forms/capability-rows";
import { useCandidates } from "../project-queries";
import { pathOf } from "./form";
import type { KeyProps } from "./form-fields";
import { PathField } from "./path-field";
import { Picker } from "./picker";

/** Its key holds an id or a slug. */
interface WorkflowPickerProps extends KeyProps {
  /** Offers "None", which gives undefined. */
  optional?: boolean;
}

const NONE = { value: "__none", label: "None" };

export function usePickedWorkflow(value: Json | undefined): Candidate | undefined {
  return useCandidates().data?.find((it) => isNamedBy(it, textOf(value)));
}

/** Picks another workflow of the project, for a node to call. */
export function WorkflowPicker(props: WorkflowPickerProps): ReactNode {
  const { form, name, label, hint, optional } = props;
  const value = form.config[name];
  const { projectId, workflowId } = useEditor();
  const { data: candidates, error, refetch } = useCandidates();
  const picked = usePickedWorkflow(value);
  const options = (candidates ?? [])
    .filter((it) => it.workflow_id !== workflowId)
    .map((it) => ({
      value: it.workflow_id,
      label: it.workflow_name,
      note: obstacle(it) ?? it.slug,
    }));
  const key = textOf(value);

  const trigger = (
    <Trigger disabled={!candidates}>
      <span className={cn("min-w-0 flex-1 truncate", !key && "text-ink-faint")}>
        {candidates ? (picked?.workflow_name ?? (key || (optional ? "None" : "Choose…"))) : "…"}
      </span>
      {candidates && key && <Standing workflow={picked} />}
    </Trigger>
  );
  return (
    <div className="flex flex-col gap-1.5">
      <PathField path={pathOf(form, name)} label={label} hint={hint}>
        <Picker
          trigger={trigger}
          label="Search workflows"
          groups={() => [{ options: optional && key ? [NONE, ...options] : options }]}
          onPick={(id) => form.set(name, id === NONE.value ? undefined : id)}
        />
      </PathField>
      {picked && (
        <Link
          href={editorAddress(projectId, picked.workflow_id)}
          target="_blank"
          className="flex max-w-full items-center gap-0.5 self-start link text-xs"
        >
          <span className="truncate">Open {picked.workflow_name}</span>
          <ArrowUpRight aria-hidden className="size-3 shrink-0" />
        </Link>
      )}
      {error && <LoadError error={error} onRetry={refetch} />}
    </div>
  );
}

function Trigger({ children, ...props }: ComponentProps<"button">): ReactNode {
  return (
    <button
      type="button"
      {...useFieldControl()}
      {...props}
      className={cn(CONTROL_STYLE, "flex h-8 items-center gap-2 text-left")}
    >
      {children}
      <ChevronDown aria-hidden className="size-3.5 shrink-0 text-ink-faint" />
    </button>
  );
}

function Standing({ workflow }: { workflow: Candidate | undefined }): ReactNode {
  if (!workflow) return <Badge tone="danger">not found</Badge>;
  const fault = obstacle(workflow);
  if (fault) return <Badge tone="warning">{fault}</Badge>;
  return <Badge tone="success">published v{workflow.published?.version}</Badge>;
}

function obstacle({ published }: Candidate): string | null {
  if (!published) return "not published";
  return published.open_to_workflows ? null : "closed to workflows";
}
