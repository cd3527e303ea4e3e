// The step of the author's run: the agent loop, with the tools that edit a copy of the draft.
import { Compressor } from "@/lib/ai/agent/compression";
import { DEFAULT_COMPRESSION_THRESHOLD } from "@/lib/ai/agent/config";
import { Dialogue } from "@/lib/ai/agent/dialogue";
import { answer } from "@/lib/ai/agent/loop";
import { ModelCalls } from "@/lib/ai/agent/model-calls";
import { DATA_RULE } from "@/lib/ai/agent/prompt";
import { chooseModel } from "@/lib/ai/models/open-model";
import { StepError } from "@/lib/core/errors";
import { fence } from "@/lib/core/fence";
import { objectOf } from "@/lib/core/json";
import type { NodeContext, NodeResult } from "@/lib/core/node-context";
import { problemsOf } from "./desk";
import { GUIDE } from "./guide";
import { shownDraft, shownProblems } from "./tools";
import type { AuthorInput, AuthorOutput } from "./views";
import { MODEL_NEEDED } from "./wording";
import { WorkingCopy } from "./working-copy";

const MOST_TURNS = 30;
const MOST_OBJECTIONS = 3;

const SYSTEM = [
  "You edit the draft of a workflow for its builder, with your tools. The builder reviews the change afterwards. When you are done, say in two or three sentences what you changed, and what the builder still has to fill in.",
  GUIDE,
  DATA_RULE,
].join("\n\n");

const UNCHANGED =
  "The draft is unchanged. Call edit_draft to make the change, or else say why none can be made.";

export async function runAuthor(context: NodeContext): Promise<NodeResult> {
  const { run, record, signal } = context;
  const { workflow_id, request, material, draft } = run.input as AuthorInput;
  const copy = new WorkingCopy(context, workflow_id, draft);
  const { model, shown } = await copy.read("prepare", async (open) => ({
    model: await chooseModel(run.projectId, null),
    shown: await shownDraft(open),
  }));
  if (model.offline) throw new StepError("model_needed", MODEL_NEEDED);
  const parts = [
    fence("the draft", JSON.stringify(shown)),
    material && fence(material.title, material.text),
    request,
  ];
  const message = parts.filter(Boolean).join("\n\n");
  record.input({ message });

  const calls = new ModelCalls(context, model, signal);
  const dialogue = new Dialogue(calls, {
    system: SYSTEM,
    earlier: [],
    request: message,
    images: [],
  });
  const compressor = new Compressor(dialogue, calls, context, {
    threshold: DEFAULT_COMPRESSION_THRESHOLD,
    hasBlackboard: false,
  });
  const summary = await answer({
    dialogue,
    ask: (tools) => compressor.ask(tools),
    toolbox: copy,
    maxIterations: MOST_TURNS,
    used: { turns: 0 },
    record,
    isGuarded: true,
    isFinalAnswer: true,
    retract: () => {},
    objection: objectionsTo(copy),
  });

  const problems = await copy.read("problems", problemsOf);
  if (problems.length > 0)
    record.warn({
      code: "problems_remain",
      message: "The model stopped while the draft still had problems.",
    });
  return { output: objectOf({ summary, draft: copy.draft, problems } satisfies AuthorOutput) };
}

/** Sends the model back while problems remain, and once if it has changed nothing. */
function objectionsTo(copy: WorkingCopy): () => Promise<string | null> {
  const base = copy.draft;
  let made = 0;
  return async () => {
    if (++made > MOST_OBJECTIONS) return null;
    const { problems } = await copy.read("problems", shownProblems);
    if (problems.length > 0)
      return `The draft still has problems. Mend them with edit_draft.\n${fence("problems", JSON.stringify(problems))}`;
    return made === 1 && copy.draft === base ? UNCHANGED : null;
  };
}
