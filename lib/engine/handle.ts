import { RequestError } from "@/lib/core/errors";
import type { TextPiece } from "@/lib/core/event-views";
import type { ExecutionView, Trigger } from "@/lib/core/execution-views";
import type { FileValue } from "@/lib/core/file";
import type { Exemption } from "@/lib/core/groups";
import type { JsonObject } from "@/lib/core/json";
import { processWide } from "@/lib/core/process-wide";
import type { Rehearsal } from "@/lib/core/rehearsal";
import type { Pin, PinnedLinks, RunUser, Stubs, TriggerDetails } from "@/lib/core/run";
import type { Settlement } from "@/lib/core/wait";

/** For which a request that asks to `wait` for its run is held. */
export const LONGEST_WAIT_MS = 60_000;

export interface NewTurn {
  conversationId: string;
  /** What the caller called the conversation. */
  key: string;
  /** For a conversation that has none yet. */
  title: string;
  position: number;
  message: string;
  /** Those that came with this message. */
  attachments: FileValue[];
}

export function turnInProgress(): RequestError {
  const message =
    "This conversation is still answering a message. Wait for that, or cancel its run.";
  return new RequestError(409, "turn_in_progress", message);
}

export function stopping(): RequestError {
  return new RequestError(503, "stopping", "Switchboard is stopping. Try again shortly.");
}

/** One client's hold on a run that it follows. */
export interface Following {
  /** Waits for news. `records` means that some may have been stored, and comes every few seconds anyway. */
  next(): Promise<"records" | "text" | "closed">;
  /** The unread text of one step, or of all. */
  takeText(stepId?: string): TextPiece[];
  close(): void;
}

export interface NewExecution {
  id: string;
  projectId: string;
  pin: Pin;
  links: PinnedLinks;
  trigger: Trigger;
  triggerDetails?: TriggerDetails;
  user: RunUser | null;
  /** Whose words it holds, if they are not its user's. */
  subject?: string | null;
  /** The run that it tells of, and is deleted with. */
  sourceId?: string;
  exemptFrom?: Exemption;
  /** The project key that starts it. */
  keyId?: string;
  timezone?: string;
  /** Validated, with its defaults. */
  input: JsonObject;
  /** The files in its input. These and its attachments reach the run as it is stored. */
  fileIds: string[];
  attachments: FileValue[];
  requestHash: string | null;
  stubs?: Stubs;
  rehearsal?: Rehearsal;
  /** Stored together with the run. */
  turn?: NewTurn;
  /** From a caller who waits. A run with no effect may then end before `start` does, and is given here. */
  onComputed?: (execution: ExecutionView) => void;
}

/** The engine as the rest of the product sees it. The pages never load its code. */
export interface Engine {
  /** Resolves once the run is stored and can no longer be lost. False if the id already exists. */
  start(execution: NewExecution): Promise<boolean>;
  /** Throws what `start` would throw now for want of room. */
  checkRoom(): Promise<void>;
  /** Throws once the process has been told to stop. */
  checkReady(): void;
  /** Resolves when the run is final or waiting, when the time is up or when `signal` aborts. */
  waitWhileRunning(id: string, milliseconds: number, signal?: AbortSignal): Promise<void>;
  /** Works whichever process runs it. */
  follow(id: string): Following;
  /** Ends the run and all below it as `cancelled`. A run that is final stays as it is. */
  cancel(id: string, by: string): Promise<void>;
  /** Ends a wait and lets its run go on. False if it had ended before, or its time is up. */
  settle(waitId: string, settlement: Settlement): Promise<boolean>;
  /** Stops and deletes these trees of runs, checkpoints too. `withUploads` takes the files of no user that only they had. */
  eraseRuns(rootIds: string[], options?: { withUploads: boolean }): Promise<void>;
  /** Stops and deletes every run of the project, checkpoints too. */
  eraseProjectRuns(projectId: string): Promise<void>;
}

export const { get: engine, set: setEngine } = processWide<Engine>("engine");
