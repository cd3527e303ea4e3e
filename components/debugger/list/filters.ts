import { FAILURES, FINAL_STATUSES, RATINGS, TRIGGERS, UNFINISHED_STATUSES } from "@/lib/core/run";
import { type Period, PERIODS } from "@/lib/features/executions/periods";

export const RUN_STATUSES = [...UNFINISHED_STATUSES, ...FINAL_STATUSES];

export const ANY_FAILURE = FAILURES.join(",");

export const PERIOD_LABELS: Record<Period, string> = {
  "1h": "Last hour",
  "24h": "Last 24 hours",
  "7d": "Last 7 days",
  "30d": "Last 30 days",
  "90d": "Last 90 days",
};

export const NO_FILTERS = {
  q: "",
  workflow_id: "",
  called_by: "",
  status: "",
  trigger: "",
  user_id: "",
  feedback: "",
  gap: "",
  period: "",
  from: "",
  to: "",
  children: "",
  tests: "",
};

/** The same in the page's address as in the API's. An empty value filters nothing. */
export type RunFilters = typeof NO_FILTERS;

export type ChangeFilters = (change: Partial<RunFilters>) => void;

/** A value that no control could show is ignored. */
export function readFilters(query: URLSearchParams): RunFilters {
  const text = (name: string): string => query.get(name) ?? "";
  const oneOf = (name: string, known: readonly string[]): string =>
    known.find((value) => value === text(name)) ?? "";
  const time = (name: string): string => new Date(text(name)).toJSON() ?? "";
  const filters = {
    q: text("q"),
    workflow_id: text("workflow_id"),
    called_by: text("called_by"),
    status: oneOf("status", [...RUN_STATUSES, ANY_FAILURE]),
    trigger: oneOf("trigger", TRIGGERS),
    user_id: text("user_id"),
    feedback: oneOf("feedback", RATINGS),
    gap: oneOf("gap", ["true", "false"]),
    period: oneOf("period", PERIODS),
    from: time("from"),
    to: time("to"),
    children: oneOf("children", ["true"]),
    tests: oneOf("tests", ["false"]),
  };
  return findsOnlyChildren(filters) ? { ...filters, children: "true" } : filters;
}

export function findsOnlyChildren({ trigger, called_by }: RunFilters): boolean {
  return trigger === "agent" || trigger === "workflow" || called_by !== "";
}

export function toQuery(values: Record<string, string>): string {
  const query = new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();
  return query && `?${query}`;
}

export function isNarrowed(filters: RunFilters): boolean {
  return Object.entries(filters).some(([name, value]) => value && name !== "children");
}
