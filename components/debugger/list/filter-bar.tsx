import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/select";
import { statusLook } from "@/components/ui/status";
import { Switch } from "@/components/ui/switch";
import { TRIGGERS } from "@/lib/core/run";
import type { Role } from "@/lib/platform/access/actor";
import { TRIGGER_LABELS } from "../wording";
import {
  ANY_FAILURE,
  type ChangeFilters,
  findsOnlyChildren,
  isNarrowed,
  NO_FILTERS,
  RUN_STATUSES,
  type RunFilters,
} from "./filters";
import { RunSearch } from "./run-search";
import { TimeFilter } from "./time-filter";
import { useWorkflowOptions } from "./use-workflow-options";
import { UserFilter } from "./user-filter";

const STATUS_OPTIONS = [
  { value: "", label: "Any status" },
  ...RUN_STATUSES.map((value) => ({ value, label: statusLook(value).label })),
  { value: ANY_FAILURE, label: "Any failure", description: "Failed or timed out" },
];

const TRIGGER_OPTIONS = [
  { value: "", label: "Any trigger" },
  ...TRIGGERS.map((value) => ({ value, label: TRIGGER_LABELS[value] })),
];

const ANSWER_OPTIONS = [
  { value: "", label: "Any answer" },
  { value: "up", label: "Helpful" },
  { value: "down", label: "Not helpful" },
  { value: "true", label: "Had a gap", description: "A capability was missing" },
  { value: "false", label: "Had no gap" },
];

export interface FilterProps {
  projectId: string;
  role: Role;
  filters: RunFilters;
  onChange: ChangeFilters;
}

export function FilterBar(props: FilterProps): ReactNode {
  const { projectId, filters, onChange, role } = props;
  const workflowOptions = useWorkflowOptions(projectId, filters.workflow_id);
  return (
    <div role="group" aria-label="Filters" className="mb-3 flex flex-wrap items-center gap-2">
      <RunSearch value={filters.q} onChange={(q) => onChange({ q })} />
      <Select
        aria-label="Workflow"
        className="w-44"
        options={workflowOptions}
        value={filters.workflow_id}
        onValueChange={(workflow_id) => onChange({ workflow_id })}
      />
      <Select
        aria-label="Status"
        className="w-30"
        options={STATUS_OPTIONS}
        value={filters.status}
        onValueChange={(status) => onChange({ status })}
      />
      {role !== "member" && (
        <Select
          aria-label="Trigger"
          className="w-30"
          options={TRIGGER_OPTIONS}
          value={filters.trigger}
          onValueChange={(trigger) => onChange({ trigger })}
        />
      )}
      {role !== "member" && (
        <Select
          aria-label="Answer"
          className="w-32"
          options={ANSWER_OPTIONS}
          value={filters.feedback || filters.gap}
          onValueChange={(value) => {
            const isRating = value === "up" || value === "down";
            onChange({ feedback: isRating ? value : "", gap: isRating ? "" : value });
          }}
        />
      )}
      {role === "admin" && (
        <UserFilter
          projectId={projectId}
          value={filters.user_id}
          onChange={(user_id) => onChange({ user_id })}
        />
      )}
      <TimeFilter filters={filters} onChange={onChange} />
    </div>
  );
}

/** What sits beside the page's title, so that the bar keeps to one line. */
export function FilterActions(props: FilterProps): ReactNode {
  const { role, filters, onChange } = props;
  return (
    <>
      {filters.called_by && <CalledBy {...props} />}
      {filters.tests && <Chip onRemove={() => onChange({ tests: "" })}>Without saved tests</Chip>}
      {isNarrowed(filters) && (
        <Button variant="ghost" onClick={() => onChange(NO_FILTERS)}>
          <X aria-hidden />
          Clear filters
        </Button>
      )}
      {role !== "member" && (
        <label className="ml-2 flex h-8 items-center gap-2 text-ink-muted">
          <Switch
            checked={filters.children === "true"}
            disabled={findsOnlyChildren(filters)}
            onCheckedChange={(shown) => onChange({ children: shown ? "true" : "" })}
          />
          Show child runs
        </label>
      )}
    </>
  );
}

function CalledBy({ projectId, filters, onChange }: FilterProps): ReactNode {
  const options = useWorkflowOptions(projectId, filters.called_by);
  return (
    <Chip onRemove={() => onChange({ called_by: "" })}>
      Called by {options.find(({ value }) => value === filters.called_by)?.label}
    </Chip>
  );
}

/** A filter that only a link sets. */
function Chip({ onRemove, children }: { onRemove: () => void; children: ReactNode }): ReactNode {
  return (
    <Button onClick={onRemove}>
      <span className="sr-only">Remove the filter</span>
      <span className="max-w-64 truncate">{children}</span>
      <X aria-hidden />
    </Button>
  );
}
