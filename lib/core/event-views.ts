// The events of a run, by their names. The browser imports only the types.
import { z } from "zod";
import { executionSchema, spanDetailSchema, spanSchema, stepSchema } from "./execution-views";

export const eventSchemas = {
  step: stepSchema
    .pick({ id: true, node_id: true, type: true, status: true, error: true })
    .meta({ id: "StepEvent" }),
  call: spanSchema.extend({ step_id: z.string(), data: spanDetailSchema.shape.data }).meta({
    id: "CallEvent",
    description: "A capability call or an SQL query, at its start and its end.",
  }),
  /** An offset of 0 starts again, as a new turn or a retry does. */
  text: z.object({ step_id: z.string(), offset: z.int(), text: z.string() }).meta({
    id: "TextEvent",
    description: "Replaces all from `offset` on in what the step has said.",
  }),
  /** The run has begun to wait, or goes on after that. A client that joins meanwhile gets the first. */
  status: z.object({ status: z.enum(["waiting", "running"]) }).meta({ id: "StatusEvent" }),
  /** The last event. The run's own output is the answer, whatever text came before. */
  done: executionSchema,
};

export type RunEvents = z.infer<z.ZodObject<typeof eventSchemas>>;
export type TextPiece = RunEvents["text"];
