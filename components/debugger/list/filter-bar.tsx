import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { getJson } from "@/components/api";
import { Button } from "@/components/ui/button";
import { Select, type SelectOption } from "@/components/ui/select";
import { statusLook } from "@/components/ui/status";
import { Switch } from "@/components/ui/switch";
import { TRIGGERS } from "@/lib/executions/views";
import type { WorkflowSummary } from "@/lib/projects/views";
import { TRIGGER_LABELS } from "../wording";
import {
  findsOnlyChildren,
  isNarrowed,
  NO_FILTERS,
  RUN_STATUSES,
  type RunFilters,
} from "./filters";

const STATUS_OPTIONS = [
  { value: "", label: "Any status" },
  ...RUN_STATUSES.map((value) => ({ value, label: statusLook(value).label })),
];

const TRIGGER_OPTIONS = [
  { value: "", label: "Any trigger" },
  ...TRIGGERS.map((value) => ({ value, label: TRIGGER_LABELS[value] })),
];

interface FilterBarProps {
  projectId: string;
  filters: RunFilters;
  onChange: (change: Partial<RunFilters>) => void;
}

export function FilterBar({ projectId, filters, onChange }: FilterBarProps): ReactNode {
  const workflowOptions = useWorkflowOptions(projectId, filters.workflow_id);
  return (
    <div role="group" aria-label="Filters" className="mb-3 flex flex-wrap items-center gap-2">
      <Select
        aria-label="Workflow"
        className="w-56"
        options={workflowOptions}
        value={filters.workflow_id}
        onValueChange={(workflow_id) => onChange({ workflow_id })}
      />
      <Select
        aria-label="Status"
        className="w-36"
        options={STATUS_OPTIONS}
        value={filters.status}
        onValueChange={(status) => onChange({ status })}
      />
      <Select
        aria-label="Trigger"
        className="w-36"
        options={TRIGGER_OPTIONS}
        value={filters.trigger}
        onValueChange={(trigger) => onChange({ trigger })}
      />
      {isNarrowed(filters) && (
        <Button variant="ghost" onClick={() => onChange(NO_FILTERS)}>
          <X aria-hidden />
          Clear filters
        </Button>
      )}
      <label className="ml-auto flex h-8 items-center gap-2 text-ink-muted">
        <Switch
          checked={filters.children === "true"}
          disabled={findsOnlyChildren(filters.trigger)}
          onCheckedChange={(shown) => onChange({ children: shown ? "true" : "" })}
        />
        Show child runs
      </label>
    </div>
  );
}

function useWorkflowOptions(projectId: string, chosen: string): SelectOption[] {
  const { data, isPending } = useQuery({
    queryKey: ["debugger", "workflows", projectId],
    queryFn: ({ signal }) =>
      getJson<{ data: WorkflowSummary[] }>(`/projects/${projectId}/workflows`, signal),
  });
  const options = [
    { value: "", label: "All workflows" },
    ...(data?.data ?? []).map(({ id, slug, name }) => ({
      value: slug === chosen ? slug : id,
      label: name,
    })),
  ];
  if (options.some(({ value }) => value === chosen)) return options;
  // Runs outlive their workflow, so a filter may name one that is gone.
  return [...options, { value: chosen, label: isPending ? "Loading…" : "Unlisted workflow" }];
}
