import { RequestError } from "@/lib/core/errors";
import { abridged } from "@/lib/core/json";
import { parseRequest, plainText } from "@/lib/core/parse";
import { blankWorkflow } from "@/lib/core/workflow/blank-workflow";
import { getGap } from "@/lib/features/gaps/gaps";
import type { UserActor } from "@/lib/platform/access/actor";
import { createWorkflow, deleteWorkflow } from "@/lib/projects/workflows";
import { hide } from "./hidden";
import { refuseWithoutModel, startProposal } from "./proposals";
import { authorRequestSchema } from "./views";

const MOST_QUESTIONS = 10;
const LONGEST_QUESTION = 500;

const gapRequestSchema = authorRequestSchema.extend({
  name: plainText(200).trim().min(1),
});

/** Makes a blank workflow, and starts the author on it with the questions that the builder may read. */
export async function proposeForGap(
  actor: UserActor,
  projectId: string,
  gapId: string,
  body: unknown,
): ReturnType<typeof startProposal> {
  const gap = await getGap(actor, projectId, gapId);
  const { name, request } = parseRequest(gapRequestSchema, body);
  if (gap.need === null) {
    const message = "Only somebody who may read what a gap is about may draft from it.";
    throw new RequestError(403, "forbidden", message);
  }
  await refuseWithoutModel(projectId);
  const asked = gap.questions.slice(0, MOST_QUESTIONS);
  const { needs, questions } = await hide(
    {
      needs: [...new Set(asked.length > 0 ? asked.map(({ need }) => need) : [gap.need])],
      questions: asked.map(({ question }) => question),
    },
    { projectId, draft: {} },
  );
  const material = {
    title: "what users asked for and no workflow could answer",
    text: JSON.stringify({
      needs,
      questions: questions.map((it) => abridged(it, LONGEST_QUESTION)),
    }),
    execution_ids: asked.map(({ execution_id }) => execution_id),
  };
  const { id } = await createWorkflow(actor, projectId, blankWorkflow(name, ""));
  return startProposal(actor, gapId, id, { request }, material).catch(async (error: unknown) => {
    if (error instanceof RequestError) await deleteWorkflow(actor, id);
    throw error;
  });
}
