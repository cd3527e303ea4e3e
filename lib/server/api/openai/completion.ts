// A run in the shape of a chat completion.
import { z } from "zod";
import type { ExecutionView } from "@/lib/core/execution-views";
import { noticeKeys } from "@/lib/core/view-schemas";
import { answerFrom } from "@/lib/core/workflow/message";
import { waitingNotice } from "../run-outcome";
import type { ChatRequest } from "./chat-request";

export const completionSchema = z.object({
  id: z.string(),
  object: z.literal("chat.completion"),
  created: z.int(),
  model: z.string(),
  choices: z.array(
    z.object({
      index: z.int(),
      message: z.object({ role: z.literal("assistant"), content: z.string(), refusal: z.null() }),
      logprobs: z.null(),
      finish_reason: z.literal("stop"),
    }),
  ),
  usage: z.object({ prompt_tokens: z.int(), completion_tokens: z.int(), total_tokens: z.int() }),
  switchboard: z.object({
    execution_id: z.string(),
    status: z.string(),
    warnings: z.array(z.object(noticeKeys)),
  }),
});

type Body = z.infer<typeof completionSchema>;

export function hasAnswer({ status }: ExecutionView): boolean {
  return status === "succeeded" || status === "waiting";
}

export function answerOf(run: ExecutionView, { response_format }: ChatRequest): string {
  const asJson = response_format?.type === "json_object";
  if (run.status !== "waiting") return asJson ? JSON.stringify(run.output) : answerFrom(run.output);
  return asJson ? JSON.stringify({ status: run.status, execution_id: run.id }) : waitingNotice(run);
}

export function headOf(
  run: ExecutionView,
  { model }: ChatRequest,
): Pick<Body, "id" | "created" | "model"> {
  return {
    id: `chatcmpl-${run.id}`,
    created: Math.floor(Date.parse(run.started_at) / 1000),
    model,
  };
}

export function usageOf({ usage: { total } }: ExecutionView): Body["usage"] {
  return {
    prompt_tokens: total.input_tokens,
    completion_tokens: total.output_tokens,
    total_tokens: total.input_tokens + total.output_tokens,
  };
}

export function factsOf({ id, status, warnings }: ExecutionView): Body["switchboard"] {
  return { execution_id: id, status, warnings };
}

export function completionOf(run: ExecutionView, request: ChatRequest): Body {
  const message = { role: "assistant", content: answerOf(run, request), refusal: null } as const;
  return {
    ...headOf(run, request),
    object: "chat.completion",
    choices: [{ index: 0, message, logprobs: null, finish_reason: "stop" }],
    usage: usageOf(run),
    switchboard: factsOf(run),
  };
}
