import type { Actor } from "@/lib/platform/access/actor";
import { authorizeProject } from "@/lib/platform/access/authorize";
import { reply } from "../request";
import { cancelOnHangUp, outcomeOf } from "../run-outcome";
import { readChatRequest } from "./chat-request";
import { completionOf, hasAnswer } from "./completion";
import { errorReply, runFailure } from "./errors";
import { startCompletion, type Completion } from "./start-completion";
import { streamCompletion } from "./stream";

/** `receive` is called only once the actor is let in, so a stranger's body is never read. */
export async function completeChat(
  actor: Actor,
  projectId: string,
  { headers, signal }: Request,
  receive: () => Promise<unknown>,
): Promise<Response> {
  await authorizeProject(actor, projectId, "member");
  const request = readChatRequest(await receive());
  const idempotencyKey = headers.get("idempotency-key") || undefined;
  const completion = await startCompletion(actor, projectId, request, idempotencyKey);
  const { id } = completion.run;
  // Hanging up is how a chat client says "stop". One that sent a key means to come back.
  if (!idempotencyKey) cancelOnHangUp(id, signal);
  const response = request.stream
    ? streamCompletion(actor, completion, signal)
    : await answer(completion, signal);
  response.headers.set("x-request-id", id);
  return response;
}

async function answer(
  { run: started, request }: Completion,
  signal: AbortSignal,
): Promise<Response> {
  const run = await outcomeOf(started, signal);
  return hasAnswer(run) ? reply(completionOf(run, request)) : errorReply(runFailure(run));
}
