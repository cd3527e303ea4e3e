import { EventEmitter } from "node:events";

/** What the engine tells of its runs, once it is stored. Each is told once, by the process that did it. */
export const runEvents = new EventEmitter<{
  /** The first ended with `status`, and the rest were cancelled with it. */
  ended: [ids: string[], status: string];
  followedUp: [executionId: string, stepId: string];
}>();
