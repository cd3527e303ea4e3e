import { FINAL_STATUSES, UNFINISHED_STATUSES } from "@/lib/contract/run";
import { TRIGGERS } from "@/lib/executions/views";

export const RUN_STATUSES = [...UNFINISHED_STATUSES, ...FINAL_STATUSES];

/** The same in the page's address as in the API's. An empty value filters nothing. */
export interface RunFilters {
  workflow_id: string;
  status: string;
  trigger: string;
  children: string;
}

export const NO_FILTERS: RunFilters = { workflow_id: "", status: "", trigger: "", children: "" };

/** A value that no control could show is ignored. */
export function readFilters(query: URLSearchParams): RunFilters {
  const oneOf = (name: string, known: readonly string[]): string =>
    known.find((value) => value === query.get(name)) ?? "";
  const trigger = oneOf("trigger", TRIGGERS);
  return {
    workflow_id: query.get("workflow_id") ?? "",
    status: oneOf("status", RUN_STATUSES),
    trigger,
    children: findsOnlyChildren(trigger) ? "true" : oneOf("children", ["true"]),
  };
}

export function findsOnlyChildren(trigger: string): boolean {
  return trigger === "agent";
}

export function toQuery(values: RunFilters & { cursor?: string }): string {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();
  return query && `?${query}`;
}

export function isNarrowed({ workflow_id, status, trigger }: RunFilters): boolean {
  return Boolean(workflow_id || status || trigger);
}
