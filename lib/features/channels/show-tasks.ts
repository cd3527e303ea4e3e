// The tasks of a run that a channel started go to their assignees there, and say what became of them.
import { RequestError } from "@/lib/core/errors";
import type { TaskView } from "@/lib/core/task-views";
import { assigneesOf } from "@/lib/features/tasks/mail-notice";
import { getTask, listTasks } from "@/lib/features/tasks/read";
import { instanceActor, type UserActor } from "@/lib/platform/access/actor";
import { prisma } from "@/lib/platform/db/client";
import { derivedId } from "@/lib/platform/ids";
import { findActors } from "./members";
import type { Poster } from "./poster";
import { taskWords, withdrawnWords } from "./task-wording";

const MOST_ASSIGNEES = 20;
const READER = instanceActor("Channels");

interface Asking {
  projectId: string;
  rootId: string;
  /** Whose run it is. */
  actor: UserActor;
  thread: string;
}

/** True if one of them waits for the run's own user. */
export async function showTasks(poster: Poster, asking: Asking): Promise<boolean> {
  const { projectId, rootId, actor } = asking;
  const { data: tasks } = await listTasks(READER, projectId, { root_id: rootId, status: "all" });
  let isAsked = false;
  for (const task of tasks.reverse()) {
    const assignees = task.status === "open" ? await findAssignees(task, actor) : [];
    const cards = new Map(assignees.map((user) => [`${task.id} ${derivedId(user.id)}`, user]));
    for (const name of poster.names.filter((it) => it.startsWith(task.id))) {
      const withdrawn = withdrawnWords(task);
      const isTheirs = task.status === "open" ? cards.has(name) : !poster.reads(name, withdrawn);
      await poster.update(name, isTheirs ? taskWords(task) : withdrawn);
    }
    for (const [name, { id, email }] of cards) {
      isAsked ||= id === actor.id;
      if (poster.isSent(name)) continue;
      const place = id === actor.id ? asking.thread : await poster.channel.directPlace(email);
      if (place) await poster.send(name, place, taskWords(task));
    }
  }
  return isAsked;
}

async function findAssignees({ id }: TaskView, user: UserActor): Promise<UserActor[]> {
  const task = await prisma().task.findUniqueOrThrow({ where: { id } });
  const named = await findActors(assigneesOf(task, { user }), MOST_ASSIGNEES);
  const mayRead = await Promise.all(named.map((actor) => getTask(actor, id).catch(nullIfRefused)));
  return named.filter((_, index) => mayRead[index]);
}

function nullIfRefused(error: unknown): null {
  if (error instanceof RequestError) return null;
  throw error;
}
