import type { ExecutionView } from "@/lib/core/execution-views";
import { followExecution } from "@/lib/features/executions/events";
import { readExecution } from "@/lib/features/executions/read";
import type { Actor } from "@/lib/platform/access/actor";
import { eventStream, HEARTBEAT_MS } from "../event-stream";
import { refusalOf } from "../refusal";
import { isWorking } from "../run-outcome";
import { answerOf, factsOf, hasAnswer, headOf, usageOf } from "./completion";
import { errorBody, runFailure } from "./errors";
import { liveStepOf, SentText } from "./live-text";
import type { Completion } from "./start-completion";

function frame(data: object): string {
  return `data: ${JSON.stringify(data)}\n\n`;
}

function chunk({ run, request }: Completion, rest: object): string {
  const usage = request.stream_options?.include_usage ? null : undefined;
  return frame({ ...headOf(run, request), object: "chat.completion.chunk", usage, ...rest });
}

function choice(delta: object, finish_reason: "stop" | null = null): object {
  return { choices: [{ index: 0, delta, logprobs: null, finish_reason }] };
}

async function* framesOf(
  actor: Actor,
  completion: Completion,
  signal: AbortSignal,
): AsyncGenerator<string> {
  yield chunk(completion, choice({ role: "assistant", content: "" }));
  const liveStep = liveStepOf(completion);
  const sent = new SentText();
  let heardAt = Date.now();
  try {
    const feed = await followExecution(actor, completion.run.id);
    for await (const item of feed?.(signal) ?? []) {
      if (item?.event === "done") return yield* ending(completion, item.data, sent);
      if (item?.event === "status") {
        const run = await readExecution(completion.run.id);
        if (!isWorking(run)) return yield* ending(completion, run, sent);
      }
      const content =
        item?.event === "text" && item.data.step_id === liveStep && sent.take(item.data);
      if (!content && Date.now() - heardAt < HEARTBEAT_MS) continue;
      yield content ? chunk(completion, choice({ content })) : ":\n\n";
      heardAt = Date.now();
    }
    const message = `The stream was cut short. GET /api/v1/executions/${completion.run.id} tells how the run ends.`;
    yield frame(errorBody({ status: 503, code: "stream_interrupted", message }));
  } catch (error) {
    if (!signal.aborted) yield frame(errorBody(refusalOf(error)));
  }
}

function* ending(completion: Completion, run: ExecutionView, sent: SentText): Generator<string> {
  if (!hasAnswer(run)) return yield frame(errorBody(runFailure(run)));
  const content = sent.restOf(answerOf(run, completion.request));
  if (content === null) {
    const message = `The model started its answer again, so discard the text so far. GET /api/v1/executions/${run.id} has the answer.`;
    return yield frame(errorBody({ ...runFailure(run), code: "answer_rewritten", message }));
  }
  if (content) yield chunk(completion, choice({ content }));
  yield chunk(completion, { ...choice({}, "stop"), switchboard: factsOf(run) });
  if (completion.request.stream_options?.include_usage)
    yield chunk(completion, { choices: [], usage: usageOf(run) });
  yield "data: [DONE]\n\n";
}

export function streamCompletion(
  actor: Actor,
  completion: Completion,
  signal: AbortSignal,
): Response {
  const frames = framesOf(actor, completion, signal);
  return eventStream(frames, () => void frames.return(undefined));
}
