import { randomUUID } from "node:crypto";
import { z } from "zod";
import { notFound, RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { closedObject, parseRequest } from "@/lib/core/parse";
import type { Analysis } from "@/lib/core/workflow/analyze";
import {
  inputFrom,
  messageFormOf,
  missingFile,
  type MessageForm,
} from "@/lib/core/workflow/message";
import { turnKeys } from "@/lib/features/executions/run-request";
import { findRunnable } from "@/lib/features/executions/runnable";
import { startTurn, type StartOptions } from "@/lib/features/executions/start";
import { filesOfConversation, findConversation } from "@/lib/features/executions/turn";
import { findFiles } from "@/lib/files/stored/find-files";
import type { Actor } from "@/lib/platform/access/actor";
import { keyIdOf, ownerOf } from "@/lib/platform/access/ownership";
import { derivedId } from "@/lib/platform/ids";
import { findWorkflow } from "@/lib/projects/find-workflow";

export const messageSchema = closedObject({ ...turnKeys, message: z.string() }).refine(
  ({ message, attachments }) => message.trim() !== "" || attachments?.length,
  { path: ["message"], error: "must not be empty" },
);

/** Starts the turn that answers a message: of a new conversation, unless the body names one. */
export async function sendMessage(
  actor: Actor,
  workflowKey: string,
  body: unknown,
  trigger: StartOptions["trigger"],
  idempotencyKey?: string,
  signal?: AbortSignal,
): Promise<{ conversation_id: string; execution_id: string }> {
  const workflow = await findWorkflow(actor, workflowKey, "member");
  const { message, ...request } = parseRequest(messageSchema, body);
  const opens = !request.conversation_id;
  const owner = ownerOf(actor, request.user_id);
  // A key is free again once its run is pruned, while its conversation may still be somebody's.
  const opener = [owner?.kind ?? "", owner?.id ?? "", keyIdOf(actor) ?? ""];
  const newId = idempotencyKey
    ? derivedId(workflow.id, "opened", ...opener, idempotencyKey)
    : randomUUID();
  const key = request.conversation_id ?? newId;
  const address = { workflowId: workflow.id, actor, owner, key };
  const found = opens ? null : await findConversation(address);
  // The pages choose no names, so theirs has been deleted.
  if (!opens && !found && trigger !== "api") throw notFound("conversation");

  const draft = request.draft ?? found?.draft ?? false;
  const { id } = await startTurn(
    actor,
    workflow.id,
    { ...request, input: { message }, conversation_id: key },
    { trigger, idempotencyKey, opensConversation: opens, signal },
    async () => {
      const runnable = await findRunnable(actor, workflow, draft, trigger, request);
      const form = formOf(runnable.analysis);
      const ids = request.attachments ?? [];
      const input = await inputOf(form, message, ids, workflow.projectId, found?.id);
      return { ...runnable, input };
    },
  );
  const conversation = opens ? null : (found ?? (await findConversation(address)));
  return { conversation_id: conversation?.id ?? key, execution_id: id };
}

function formOf({ name, graph }: Analysis): MessageForm {
  const form = graph && messageFormOf(graph.inputSchema);
  if (form) return form;
  const reason = `"${name}" does not take a message: its Start node must require one text field, and otherwise only files.`;
  throw new RequestError(422, "takes_no_message", reason);
}

/** A question that follows one with files is about the latest of them. Starting the run checks each. */
async function inputOf(
  form: MessageForm,
  message: string,
  attachmentIds: string[],
  projectId: string,
  conversationId: string | undefined,
): Promise<JsonObject> {
  if (form.fileFields.length === 0) return inputFrom(form, message, []);
  const found = await findFiles(attachmentIds, { projectId });
  const attached = attachmentIds.flatMap((id) => found.find((file) => file.id === id) ?? []);
  const earlier = conversationId ? await filesOfConversation(conversationId) : [];
  const input = {
    ...inputFrom(form, message, earlier.reverse()),
    ...inputFrom(form, message, attached),
  };
  const missing = missingFile(form, input);
  if (missing) throw new RequestError(422, "attachment_required", missing);
  return input;
}
