import type { FileValue } from "@/lib/contract/file";
import type { JsonObject } from "@/lib/contract/json";
import { processWide } from "@/lib/contract/process-wide";
import type { Pin, PinnedLinks, RunUser } from "@/lib/contract/run";
import type { Trigger } from "./views";

export interface NewExecution {
  id: string;
  projectId: string;
  pin: Pin;
  links: PinnedLinks;
  trigger: Trigger;
  user: RunUser | null;
  /** Validated, with its defaults. */
  input: JsonObject;
  /** The files in its input. These and its attachments reach the run as it is stored. */
  fileIds: string[];
  attachments: FileValue[];
  requestHash: string | null;
}

/** The engine as the rest of the product sees it. The pages never load its code. */
export interface Engine {
  /** Resolves once the run is stored and can no longer be lost. False if the id already exists. */
  start(execution: NewExecution): Promise<boolean>;
  /** Resolves when the run is final, when the time is up or when `signal` aborts. */
  waitUntilFinal(id: string, milliseconds: number, signal?: AbortSignal): Promise<void>;
  /** Ends the run and all below it as `cancelled`. A run that is final stays as it is. */
  cancel(id: string, by: string): Promise<void>;
  /** Stops and deletes every run of the project, checkpoints too. */
  eraseProjectRuns(projectId: string): Promise<void>;
}

export const { get: engine, set: setEngine } = processWide<Engine>("engine");
