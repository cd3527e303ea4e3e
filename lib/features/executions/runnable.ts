// What a new run will run: a published version, or a draft.
import { invalid, RequestError } from "@/lib/core/errors";
import { own, type JsonObject } from "@/lib/core/json";
import type { TriggerType } from "@/lib/core/trigger-types";
import type { Analysis } from "@/lib/core/workflow/analyze";
import type { WayIn } from "@/lib/core/workflow/document";
import { isTestProblem } from "@/lib/core/workflow/tests";
import type { Actor } from "@/lib/platform/access/actor";
import { authorize } from "@/lib/platform/access/authorize";
import { userOf, type NamedUser } from "@/lib/platform/access/run-user";
import { draftProblems } from "@/lib/projects/drafts";
import type { FoundWorkflow } from "@/lib/projects/find-workflow";
import { groupsOf } from "@/lib/projects/open-to";
import { storeSnapshot } from "@/lib/projects/snapshots";
import { publishedVersion } from "@/lib/projects/versions";
import { analyzeDraft, loadWorkflow } from "@/lib/projects/workflows";
import { admitUser } from "./admit-user";

/** The entry of `access.via` that each trigger needs. A document's own triggers need none, and no group. */
const WAY_IN = {
  api: "api",
  openai: "api",
  mcp: "mcp",
  chat: "chat",
  editor: "chat",
} as const satisfies Record<string, WayIn | null>;

export type StartTrigger = keyof typeof WAY_IN | TriggerType | "failure";

export interface Runnable {
  projectId: string;
  workflowId: string;
  version: number | null;
  analysis: Analysis;
  snapshotId: () => Promise<string>;
  /** Its project is known to have a spending cap. */
  hasCaps?: boolean;
  /** In place of the request's. */
  input?: JsonObject;
  /** Files that a trigger attaches to the run. */
  attachmentIds?: string[];
}

export async function findRunnable(
  actor: Actor,
  workflow: FoundWorkflow,
  draft: boolean,
  trigger: StartTrigger,
  named?: NamedUser,
): Promise<Runnable> {
  const { projectId } = workflow;
  if (draft) {
    await authorize(actor, projectId, "builder", "workflow");
    return runnableDraft(workflow, (await loadWorkflow(workflow.id)).draft as JsonObject);
  }
  const wayIn = own<WayIn | null>(WAY_IN, trigger) ?? null;
  // First, as any other refusal would name the workflow.
  const groups = wayIn ? await groupsOf(workflow) : [];
  if (groups.length > 0)
    await admitUser(actor, workflow, groups, await userOf(actor, projectId, named));
  return runnablePublished(workflow, wayIn);
}

async function runnablePublished(workflow: FoundWorkflow, wayIn: WayIn | null): Promise<Runnable> {
  const { version, snapshot } = await publishedVersion(workflow);
  if (wayIn && !snapshot.waysIn.includes(wayIn)) {
    const message = `"${snapshot.name}" is not open to ${wayIn}: its access.via leaves that out.`;
    throw new RequestError(403, "access_denied", message);
  }
  const { projectId, id: workflowId, hasCaps } = workflow;
  const snapshotId = (): Promise<string> => Promise.resolve(snapshot.id);
  return { projectId, workflowId, version, analysis: snapshot, snapshotId, hasCaps };
}

export async function runnableDraft(
  workflow: { id: string; projectId: string; slug: string | null; hasCaps?: boolean },
  draft: JsonObject,
): Promise<Runnable> {
  const { id: workflowId, projectId, hasCaps } = workflow;
  const analysis = await analyzeDraft(draft);
  const problems = (await draftProblems(workflow, draft, analysis)).filter(
    (it) => !isTestProblem(it),
  );
  if (problems.length > 0) throw invalid("invalid_workflow", "It cannot run", problems);
  const snapshotId = (): Promise<string> => storeSnapshot(projectId, draft);
  return { projectId, workflowId, version: null, analysis, snapshotId, hasCaps };
}
