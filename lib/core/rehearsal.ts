import { StepError } from "./errors";
import { own } from "./json";
import type { Stub, Stubs } from "./run";

/** A run of one of a document's `tests`, or of a case of an evaluation. */
export interface TestRehearsal {
  kind: "test";
  /** The test's name, or the evaluation set's. */
  name: string;
  /** Names the stored list of the drafts that take the place of published versions. */
  standIns?: string;
  /** By workflow id: what a call of it gives, at any depth, in place of running it. */
  calls: Stubs;
  /** By the name that the model knows it by, such as `mcp_search`: what an Agent's MCP tool gives. Also `PROVIDER_STUB`. */
  tools?: Stubs;
  /** Whoever runs it could not run a draft as its user, so nothing is looked up about that user. */
  userIsMadeUp?: boolean;
  /** Marks an evaluation's run, and names the connection that it tries, if any. */
  evaluation?: { connectionId?: string };
  /** A model wrote the draft and no person has read it, so not even a read goes outside, and `vars` hides its secrets. */
  isSealed?: boolean;
}

/** A run that repeats an earlier one. */
export interface ReplayRehearsal {
  kind: "replay";
  /** The execution that the replay as a whole repeats. */
  of: string;
  /** Every call is made for real. */
  live: boolean;
  /** The id of the replay's run at the top, under which its recorded calls are listed. */
  id: string;
  /** The ids that the runs in this one's place have, in the replayed run and in those that it replays. */
  counterparts?: string[];
  draft: boolean;
  fromNodeId: string | null;
  /** The turn whose earlier conversation it is shown. It adds none of its own. */
  turn?: { conversationId: string; executionId: string };
}

/**
 * Marks a run, and all below it, as not the real thing: it writes no memory and, unless it is a
 * live replay, nothing outside.
 */
export type Rehearsal = TestRehearsal | ReplayRehearsal;

/** Where the result of a step or a call came from, if it was not worked out by the run. */
export const RESULT_SOURCES = ["stubbed", "reused", "recorded"] as const;

export type ResultSource = (typeof RESULT_SOURCES)[number];

/** The key of a test's stub for what any context provider says. */
export const PROVIDER_STUB = "context_provider";

export const NOT_STUBBED = "not_stubbed";
export const NOT_RECORDED = "not_recorded";

export function mayWriteOutside(rehearsal: Rehearsal | undefined): boolean {
  return !rehearsal || (rehearsal.kind === "replay" && rehearsal.live);
}

export function hasMadeUpUser(rehearsal: Rehearsal | undefined): boolean {
  return rehearsal?.kind === "test" && rehearsal.userIsMadeUp === true;
}

/** A connection that is being evaluated replaces those of the run at the top, and the default below it. */
export function connectionOf(
  { rehearsal, ancestors }: { rehearsal?: Rehearsal; ancestors: string[] },
  configured: string | null,
): string | null {
  const tried = rehearsal?.kind === "test" ? rehearsal.evaluation?.connectionId : undefined;
  return tried && (ancestors.length === 0 || configured === null) ? tried : configured;
}

export function isSealed(rehearsal: Rehearsal | undefined): boolean {
  return rehearsal?.kind === "test" && rehearsal.isSealed === true;
}

/** Whether a request with this method is taken to change nothing. */
export function onlyReads(rehearsal: Rehearsal | undefined, method: string): boolean {
  return method === "GET" || (method === "HEAD" && rehearsal?.kind === "replay");
}

/** What a test has in place of a call of the workflow. */
export function callStub(rehearsal: Rehearsal | undefined, workflowId: string): Stub | undefined {
  return rehearsal?.kind === "test" ? own(rehearsal.calls, workflowId) : undefined;
}

/** `action` begins the sentence, as in `"file" would send a POST request`. */
export function notStubbed(action: string, stubKey: string): StepError {
  const message = `${action}, which a test never does. Give the test a stub for ${stubKey}.`;
  return new StepError(NOT_STUBBED, message);
}

/** A test's stubs name the nodes of its own workflow only. */
export function nodeNotStubbed(
  { nodeId, run }: { nodeId: string; run: { ancestors: string[] } },
  action: string,
): StepError {
  const key =
    run.ancestors.length === 0 ? `"${nodeId}"` : "the workflow that holds it, by its slug";
  return notStubbed(`"${nodeId}" would ${action}`, key);
}

export function notRecorded(action: string): StepError {
  const message = `${action}, and the replayed run has no result of a call with the same arguments. Replay with live: true to make it for real.`;
  return new StepError(NOT_RECORDED, message);
}

/** The run whose place in its conversation this one has. */
export function turnIdOf({ id, rehearsal }: { id: string; rehearsal?: Rehearsal }): string {
  return (rehearsal?.kind === "replay" && rehearsal.turn?.executionId) || id;
}
