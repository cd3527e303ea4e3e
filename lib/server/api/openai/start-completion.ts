import type { ExecutionView } from "@/lib/core/execution-views";
import type { JsonObject } from "@/lib/core/json";
import type { Graph } from "@/lib/core/workflow/graph";
import {
  inputFrom,
  messageFormOf,
  missingFile,
  type MessageForm,
} from "@/lib/core/workflow/message";
import { findRunnable } from "@/lib/features/executions/runnable";
import { startTurn } from "@/lib/features/executions/start";
import { findFiles } from "@/lib/files/stored/find-files";
import type { Actor } from "@/lib/platform/access/actor";
import { derivedId } from "@/lib/platform/ids";
import { findWorkflow } from "@/lib/projects/find-workflow";
import type { ChatRequest } from "./chat-request";
import { refuseParameter } from "./errors";
import { readMessages, type Chat } from "./messages";
import { findModelWorkflow } from "./models";
import { idOf, storeSentFiles, type Sender, type SentFile } from "./sent-files";

const MOST_FILES = 50;

export interface Completion {
  request: ChatRequest;
  run: ExecutionView;
  /** Null for a repeat, whose run may be of another version. */
  graph: Graph | null;
  hasFiles: boolean;
}

export async function startCompletion(
  actor: Actor,
  projectId: string,
  request: ChatRequest,
  idempotencyKey: string | undefined,
): Promise<Completion> {
  const sender = { actor, projectId, userId: userOf(actor, request) };
  const named = { user_id: sender.userId, user_groups: request.user_groups };
  const { id } = await findModelWorkflow(actor, projectId, request.model, named);
  const chat = readMessages(request.messages);
  const files = [...chat.earlierFiles, ...chat.files];
  const attachments = [...new Set(files.map((file) => idOf(file, sender)))];
  if (attachments.length > MOST_FILES)
    refuseParameter(
      "messages",
      "limit_exceeded",
      `The messages hold more than ${MOST_FILES} files.`,
    );

  let graph: Graph | null = null;
  // This input only tells a repeat from another request. The run's own is made below.
  const input = { digest: derivedId(chat.message, JSON.stringify(chat.history)) };
  const triggerDetails = { id: "openai", headers: {}, history: chat.history };
  const run = await startTurn(
    actor,
    id,
    { input, attachments, ...named },
    { trigger: "openai", triggerDetails, idempotencyKey },
    async () => {
      const workflow = await findWorkflow(actor, id, "member");
      const runnable = await findRunnable(actor, workflow, false, "openai", named);
      graph = runnable.analysis.graph;
      const form = graph && messageFormOf(graph.inputSchema);
      if (!form)
        refuseParameter(
          "model",
          "model_not_found",
          "This workflow no longer takes a message.",
          404,
        );
      await storeSentFiles(files, sender);
      return { ...runnable, input: await inputOf(form, chat, sender) };
    },
  );
  return { request, run, graph, hasFiles: files.length > 0 };
}

/** LibreChat names its user unasked. A key that may not act as one runs with no user. */
function userOf(actor: Actor, { user }: ChatRequest): string | undefined {
  return user && (actor.kind !== "key" || actor.actAsUser) ? user : undefined;
}

/** A question that follows one with files is about the latest of them. Starting the run checks each. */
async function inputOf(form: MessageForm, chat: Chat, sender: Sender): Promise<JsonObject> {
  async function filled(files: SentFile[]): Promise<JsonObject> {
    const ids =
      form.fileFields.length > 0 ? [...new Set(files.map((file) => idOf(file, sender)))] : [];
    const found = await findFiles(ids, { projectId: sender.projectId });
    return inputFrom(
      form,
      chat.message,
      ids.flatMap((id) => found.find((file) => file.id === id) ?? []),
    );
  }
  const input = {
    ...(await filled(chat.earlierFiles.toReversed())),
    ...(await filled(chat.files)),
  };
  const missing = missingFile(form, input);
  if (missing) refuseParameter("messages", "attachment_required", missing);
  return input;
}
