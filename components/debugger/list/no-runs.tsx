import { Activity, ListFilter, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { workflowListAddress } from "@/components/addresses";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ButtonLink } from "@/components/ui/link";
import type { FilterProps } from "./filter-bar";
import { isNarrowed } from "./filters";

interface NoRunsProps extends FilterProps {
  /** A search has older runs left to read. */
  hasOlder: boolean;
}

export function NoRuns({ projectId, role, filters, onChange, hasOlder }: NoRunsProps): ReactNode {
  if (!isNarrowed(filters)) {
    return (
      <EmptyState
        icon={Activity}
        title="No runs yet"
        description="Run a workflow or send it a message, and the run appears here at once."
        action={
          <ButtonLink variant="primary" href={workflowListAddress(projectId)}>
            Go to workflows
          </ButtonLink>
        }
      />
    );
  }
  const hidesChildren = !filters.children && role !== "member";
  return (
    <EmptyState
      icon={filters.q ? SearchX : ListFilter}
      title={hasOlder ? "No match among the newest runs" : "No runs match these filters"}
      description={
        hidesChildren
          ? "Runs that an agent or another workflow started are hidden."
          : "A new run that matches will appear here."
      }
      action={
        hidesChildren && (
          <Button onClick={() => onChange({ children: "true" })}>Include child runs</Button>
        )
      }
    />
  );
}
