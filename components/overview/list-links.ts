import { runListAddress } from "@/components/addresses";
import { type RunFilters, toQuery } from "@/components/debugger/list/filters";

/** Addresses of the run list that show exactly the runs behind a figure. */
export interface ListLinks {
  runs(filters?: Partial<RunFilters>): string;
  calls(capabilityId: string, status?: string): string;
}

export function listLinks(projectId: string, workflowId: string, from: string): ListLinks {
  const address = (filters: Partial<RunFilters>): string =>
    runListAddress(projectId) + toQuery({ from, tests: "false", ...filters });
  return {
    runs: (filters) =>
      address({ workflow_id: workflowId, children: workflowId && "true", ...filters }),
    calls: (capabilityId, status = "") =>
      address({ workflow_id: capabilityId, trigger: "agent", called_by: workflowId, status }),
  };
}
