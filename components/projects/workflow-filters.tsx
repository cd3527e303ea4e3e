import type { ReactNode } from "react";
import { SearchInput } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import type { WorkflowSummary } from "@/lib/projects/views";
import type { Finding } from "./use-found-workflows";

const STATES = [
  { value: "", label: "Any state" },
  { value: "published", label: "Published" },
  { value: "changed", label: "With changes" },
  { value: "draft", label: "Drafts only" },
];

const ORDERS = [
  { value: "", label: "By name" },
  { value: "updated", label: "Last edited" },
  { value: "last_run", label: "Last run" },
];

interface WorkflowFiltersProps {
  workflows: WorkflowSummary[];
  canBuild: boolean;
  finding: Finding;
  onChange: (part: Partial<Finding>) => void;
}

export function WorkflowFilters({
  workflows,
  canBuild,
  finding,
  onChange,
}: WorkflowFiltersProps): ReactNode {
  const choice = (key: keyof Finding, label: string, options: typeof STATES): ReactNode =>
    options.length > 1 && (
      <Select
        aria-label={label}
        className="w-30"
        value={finding[key]}
        onValueChange={(value) => onChange({ [key]: value })}
        options={options}
      />
    );
  const tags = [finding.tag, ...workflows.flatMap((it) => it.tags)];
  const groups = [finding.group, ...workflows.flatMap((it) => it.groups)];
  return (
    <div className="mr-auto flex min-w-0 flex-wrap gap-2">
      <SearchInput
        label="Search workflows"
        className="w-44 min-w-0"
        maxLength={200}
        value={finding.search}
        onChange={(event) => onChange({ search: event.target.value })}
      />
      {choice("tag", "Tag", nameOptions("Any tag", tags))}
      {canBuild && choice("group", "Group", nameOptions("Any group", groups))}
      {canBuild && choice("status", "State", STATES)}
      {choice("sort", "Order", ORDERS)}
    </div>
  );
}

function nameOptions(any: string, names: string[]): typeof STATES {
  const distinct = [...new Set(names)].filter(Boolean).sort((a, b) => a.localeCompare(b));
  return [{ value: "", label: any }, ...distinct.map((value) => ({ value, label: value }))];
}
