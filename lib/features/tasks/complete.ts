import { z } from "zod";
import { invalid, notFound, RequestError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { exceededLimit, overLimit } from "@/lib/core/limits";
import { closedObject, jsonObject, parseRequest, plainText } from "@/lib/core/parse";
import { DECISIONS, type Decision, type TaskAnswer, type TaskView } from "@/lib/core/task-views";
import { fileFieldsOf } from "@/lib/core/workflow/file-fields";
import { validateInput } from "@/lib/core/workflow/validate-input";
import { engine } from "@/lib/engine/handle";
import { visibleTo } from "@/lib/files/stored/access";
import { findFiles } from "@/lib/files/stored/find-files";
import { filesById, resolveInput, type ResolvedInput } from "@/lib/files/stored/resolve-input";
import { embedOf, type Actor } from "@/lib/platform/access/actor";
import { authorize } from "@/lib/platform/access/authorize";
import { authorizeActingAsUser } from "@/lib/platform/access/ownership";
import { prisma } from "@/lib/platform/db/client";
import { settings } from "@/lib/platform/settings/settings";
import { getTask } from "./read";

export const answerSchema = closedObject({
  decision: z.enum(DECISIONS),
  values: jsonObject.nullish(),
  /** The external user for whom a key answers an approval. */
  user_id: plainText(200).min(1).nullish(),
});

const NO_FIELDS: JsonObject = { type: "object", properties: {}, additionalProperties: false };
const UNKNOWN_FILE = "is not a file that you may use. Upload it to this project and send its id";

/** Answers a task, once, and lets its run go on. */
export async function completeTask(actor: Actor, id: string, body: unknown): Promise<TaskView> {
  const task = await getTask(actor, id);
  const { decision, values, user_id } = parseRequest(answerSchema, body);
  const by = await whoAnswers(actor, task, user_id);
  if (task.status !== "open") throw closed(task);
  const { input, fileIds } = await checkValues(actor, task, decision, values ?? {});
  const answer: TaskAnswer = { values: input, ...by };
  const isFirst = await engine().settle(id, { status: decision, answer, fileIds });
  const after = await getTask(actor, id);
  if (!isFirst) throw closed(after);
  return after;
}

export function closed({ status, by_name }: TaskView): RequestError {
  const fate = by_name
    ? `was already ${status} by ${by_name}`
    : ({ timed_out: "has timed out" }[status as string] ?? "was cancelled");
  return new RequestError(409, "task_closed", `This task ${fate}.`);
}

async function whoAnswers(
  actor: Actor,
  task: TaskView,
  userId: string | null | undefined,
): Promise<Omit<TaskAnswer, "values">> {
  const external = embedOf(actor)?.external;
  if (!userId && external) return { by: external.id, by_name: external.id };
  if (!userId) return { by: actor.kind === "user" ? actor.email : actor.name, by_name: actor.name };
  authorizeActingAsUser(actor);
  const where = { id: task.execution_id, userKind: "external", userId };
  if (task.kind !== "approval" || !(await prisma().execution.count({ where })))
    throw notFound("task");
  return { by: userId, by_name: userId };
}

/** A rejection need not fill in the form, but what it does send must fit. */
async function checkValues(
  actor: Actor,
  { form, project_id: projectId }: TaskView,
  decision: Decision,
  values: JsonObject,
): Promise<ResolvedInput> {
  const { limits } = settings();
  // The step's output holds them one level down.
  const exceeded = exceededLimit({ values }, limits);
  if (exceeded) throw overLimit("The answer", limits, exceeded);
  const schema = { ...(form ?? NO_FIELDS), ...(decision === "rejected" ? { required: [] } : {}) };
  const valid = validateInput(schema, values);
  if (!valid.ok) throw invalid("invalid_input", "The values are not valid", valid.problems);
  const ids = fileFieldsOf(schema, valid.value).map((field) => field.id);
  const role = await authorize(actor, projectId, "member");
  const files = await findFiles(ids, { projectId, ...(await visibleTo(actor, role)) });
  const resolved = resolveInput(schema, valid.value, filesById(files), UNKNOWN_FILE);
  if (!resolved.ok) throw invalid("invalid_input", "The values are not valid", resolved.problems);
  return resolved.value;
}
