import type { Json, JsonObject } from "./json";
import { TRIGGER_TYPES } from "./trigger-types";

export const UNFINISHED_STATUSES = ["queued", "running", "waiting"] as const;
export const FINAL_STATUSES = ["succeeded", "failed", "cancelled", "timed_out"] as const;
export const FAILURES = ["failed", "timed_out"] as const satisfies RunStatus[];

export type FinalStatus = (typeof FINAL_STATUSES)[number];
export type RunStatus = (typeof UNFINISHED_STATUSES)[number] | FinalStatus;

export function isFinal(status: string): status is FinalStatus {
  return (FINAL_STATUSES as readonly string[]).includes(status);
}

export const TRIGGERS = [
  "api",
  "chat",
  "editor",
  "openai",
  "mcp",
  ...TRIGGER_TYPES,
  "failure",
  "task",
  "test",
  "evaluation",
  "replay",
  "author",
  "agent",
  "workflow",
] as const;

export const RATINGS = ["up", "down"] as const;
export const LONGEST_COMMENT = 2000;

/** Of the text with which runs or a trace are searched. */
export const LONGEST_SEARCH = 200;

/** The longest chain of runs, the root being 1. */
export const MAX_DEPTH = 5;

export interface RunError {
  code: string;
  message: string;
  node_id: string | null;
}

export interface RunUser {
  /** Members and the callers' own end users are separate namespaces of ids. */
  kind: "member" | "external";
  id: string;
  name: string | null;
  email: string | null;
  attributes: JsonObject;
  /** As they were when the root run started. Runs that the first release stored have none. */
  groups?: string[];
}

/** Begins the id of an external user whom nobody vouches for: a visitor of an embedded chat. */
export const ANONYMOUS_PREFIX = "anonymous:";

export function isAnonymous(user: Pick<RunUser, "kind" | "id"> | null | undefined): boolean {
  return user?.kind === "external" && user.id.startsWith(ANONYMOUS_PREFIX);
}

/** A document's `budget`, as it binds one run and all below it. */
export interface RunBudget {
  executionId: string;
  workflowName: string;
  max_tokens?: number | null;
  max_cost?: number | null;
}

/** One version of one workflow, fixed for as long as a run needs it. */
export interface Pin {
  workflow_id: string;
  workflow_name: string;
  /** Null for a draft. */
  version: number | null;
  snapshot_id: string;
}

/** A workflow that a node names, as it stood when the run started. */
export interface PinnedLink {
  workflow_id: string;
  workflow_name: string;
  /** Null when it was not published. */
  published: (Pin & { tool_name: string }) | null;
  /** An agent's call of it waits for a person. */
  needs_approval?: true;
}

/** By the id or slug that a node wrote, for every workflow that a run can reach by its links. */
export type PinnedLinks = Record<string, PinnedLink>;

/** What the `trigger` root of references holds beside its `type`. */
export interface TriggerDetails {
  /** The trigger's id in the document. */
  id: string;
  /** A webhook's, in lower case. */
  headers: Record<string, string>;
  /** Of a webhook's address. */
  query?: Record<string, string>;
  /** From a caller that keeps the conversation itself: the turns that fit, and how many it sent. */
  history?: { turns: { message: string; answer: string }[]; sent: number };
}

/** What a node gives in place of running. */
export interface Stub {
  output: Json;
  branch: string | null;
  /** In a replay: the rest of the earlier step that it repeats. */
  reused?: { input: Json; error: RunError | null };
}

/** By node id. They hold for one run, and not for its children. */
export type Stubs = Readonly<Record<string, Stub>>;
