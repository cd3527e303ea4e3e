// Executions as the API and the pages show them. Browser-safe.
import type { Warning } from "./errors";
import type { Json, JsonObject } from "./json";
import type { TokenUsage } from "./model";
import type { Page } from "./page";
import type { ResultSource } from "./rehearsal";
import type { RunError, RunStatus } from "./run";

export const TRIGGERS = [
  "api",
  "chat",
  "editor",
  "openai",
  "mcp",
  "webhook",
  "schedule",
  "test",
  "replay",
  "agent",
  "workflow",
] as const;

export type Trigger = (typeof TRIGGERS)[number];

export interface UsageView {
  own: TokenUsage;
  /** With every run below. */
  total: TokenUsage;
}

/** A row of the run list. */
export interface ExecutionSummary {
  id: string;
  project_id: string;
  workflow_id: string;
  workflow_name: string;
  /** Null for a run of a draft. */
  version: number | null;
  status: RunStatus;
  parent_id: string | null;
  parent_step_id: string | null;
  root_id: string;
  depth: number;
  trigger: Trigger;
  /** The run that it replays, which may have been pruned since. */
  replay_of: string | null;
  user_id: string | null;
  user_name: string | null;
  conversation_id: string | null;
  error: RunError | null;
  usage: UsageView;
  /** It, or a run below it, used the offline planner, which is not a language model. */
  offline_planner: boolean;
  started_at: string;
  finished_at: string | null;
}

export interface ExecutionListItem extends ExecutionSummary {
  /** The start of its input, as text. */
  input_preview: string;
}

export const LONGEST_SEARCH = 200;

export interface ExecutionPage extends Page<ExecutionListItem> {
  /** Only for a search: the start of the oldest run that it read, or null if none is left to read. */
  searched_back_to?: string | null;
}

/** Somebody for whom a run was started. */
export interface ExecutionUser {
  id: string;
  /** Null for a `user_id` given over the API. */
  name: string | null;
}

export interface ExecutionView extends ExecutionSummary {
  input: JsonObject;
  output: Json;
  warnings: Warning[];
}

export interface SpanView {
  id: string;
  /** The kinds, and their data, are described in lib/ai/agent/records.ts and lib/ai/memory/records.ts. */
  kind: string;
  /** The model, or the tool. */
  name: string;
  /** For a model request: `turn`, `output`, `summary` or `memory`. */
  purpose: string | null;
  status: RunStatus | "refused";
  /** Null unless the call was not made, and its result was `stubbed` or `recorded`. */
  source: ResultSource | null;
  child_id: string | null;
  started_at: string;
  finished_at: string | null;
}

export interface StepView {
  id: string;
  /** The step that ran it. Null at the top level. */
  parent_step_id: string | null;
  node_id: string;
  type: string;
  status: RunStatus | "skipped";
  input: Json;
  output: Json;
  error: RunError | null;
  warnings: Warning[];
  /** Its input and output were too large to list with the run, and are a note that says where they are. */
  truncated: boolean;
  /** The branch that it took, if it has branches. */
  branch: string | null;
  /** Its node did not run: its output was pinned, or stubbed by a test. */
  stubbed: boolean;
  /** Null if it did its own work. In a replay it is `reused` whole, or its call's result is `recorded`. */
  source: ResultSource | null;
  /** More than 1 when an effect was in flight at a crash and ran again. */
  attempts: number;
  usage: UsageView;
  started_at: string;
  finished_at: string | null;
  spans: SpanView[];
}

export interface SpanDetail extends SpanView {
  data: unknown;
}

export interface ChildView {
  id: string;
  workflow_id: string;
  workflow_name: string;
  version: number | null;
  step_id: string;
  status: RunStatus;
  started_at: string;
  finished_at: string | null;
}

export interface ExecutionDetail extends ExecutionView {
  steps: StepView[];
  children: ChildView[];
  /** The runs above it, from the root down. */
  ancestors: { id: string; workflow_name: string }[];
}

/** One whole result on a run's blackboard. */
export interface Artifact {
  id: string;
  type: "sub_agent_result";
  step_id: string;
  tool_name: string;
  arguments: JsonObject;
  /** Null for the result of an MCP tool. */
  child_id: string | null;
  /** The child's output, or `{ status, error }`. */
  content: Json;
  /** The length of the content as JSON. */
  characters: number;
}
