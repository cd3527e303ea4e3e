// The one declaration of the tools, for the author's loop and for MCP.
import { z } from "zod";
import { RequestError, type Problem } from "@/lib/core/errors";
import { objectOf, type JsonObject } from "@/lib/core/json";
import type { ToolSpec } from "@/lib/core/model";
import { closedObject, parseRequest, plainText } from "@/lib/core/parse";
import { blankWorkflow } from "@/lib/core/workflow/blank-workflow";
import { asDocument } from "@/lib/core/workflow/read-document";
import { jsonSchemaOf } from "@/lib/features/transfer/document-schema";
import { settings } from "@/lib/platform/settings/settings";
import { createWorkflow } from "@/lib/projects/workflows";
import { problemsOf, withinReach, type Desk, type OpenDraft } from "./desk";
import { applyEdit, editSchema } from "./edit";
import { hide, reveal, withoutPositions } from "./hidden";
import { readProject } from "./read-project";
import { readSchemas, SCHEMA_LIST } from "./schemas";
import { trialSchema, tryDraft } from "./try-draft";

const MOST_PROBLEMS_SHOWN = 20;

export interface AuthorTool {
  name: string;
  description: string;
  parameters: z.ZodObject;
  /** It opens the desk's draft, so a caller who has no such draft must name one. */
  needsDraft?: true;
  /** What it changes. The author has one draft, and is not offered what changes the project. */
  changes?: "draft" | "project";
  run: (given: JsonObject, desk: Desk) => Promise<object>;
}

function tool<Parsed>(
  declared: Omit<AuthorTool, "run"> & {
    parameters: z.ZodType<Parsed>;
    run: (parsed: Parsed, desk: Desk) => Promise<object>;
  },
): AuthorTool {
  const run: AuthorTool["run"] = async (given, desk) =>
    declared.run(parseRequest<Parsed>(declared.parameters, given), desk);
  return { ...declared, run };
}

export const TOOLS: AuthorTool[] = [
  tool({
    name: "read_schemas",
    description: "Gives the JSON Schema and a sample of each node type that you name.",
    parameters: closedObject({ names: z.array(z.string()).min(1).max(30).describe(SCHEMA_LIST) }),
    run: ({ names }) => readSchemas(names),
  }),
  tool({
    name: "read_project",
    description:
      "Lists the project's workflows, and the names of its credentials, model connections, collections and variables.",
    parameters: closedObject({
      search: plainText(200)
        .optional()
        .describe("Keeps the workflows whose name or description has this text."),
    }),
    run: async ({ search }, { projectId }) =>
      hide(await readProject(projectId, search), { projectId, draft: {} }),
  }),
  tool({
    name: "read_workflow",
    description: "Gives the draft of a workflow as a document.",
    parameters: closedObject({
      workflow: z.string().optional().describe("A slug. Leave it out for the draft that you edit."),
    }),
    needsDraft: true,
    run: async ({ workflow }, desk) => shownDraft(await desk.open(workflow)),
  }),
  tool({
    name: "create_workflow",
    description: "Makes a workflow whose draft has only a start and an end, and gives its slug.",
    parameters: closedObject({ name: plainText(200).min(1) }),
    changes: "project",
    run: async ({ name }, { actor, projectId }) => {
      const { id, slug, draft } = await createWorkflow(actor, projectId, blankWorkflow(name, ""));
      return { id, slug, draft };
    },
  }),
  tool({
    name: "edit_draft",
    description:
      "Changes the draft, and gives the problems that it then has. What you leave out stays as it is.",
    parameters: editSchema,
    needsDraft: true,
    changes: "draft",
    run: async (edit, desk) => {
      const open = await desk.open();
      const shown = await hide(withinReach(open.draft), open);
      const edited = withinReach(asDocument(applyEdit(shown, edit), settings().limits));
      const draft = objectOf(reveal(edited, shown, open.draft));
      await open.save(draft);
      return { saved: true, ...(await shownProblems({ ...open, draft })) };
    },
  }),
  tool({
    name: "validate_draft",
    description:
      "Gives the draft's problems. One that has any can be neither tested nor published.",
    parameters: closedObject({}),
    needsDraft: true,
    run: async (_none, desk) => shownProblems(await desk.open()),
  }),
  tool({
    name: "test_draft",
    description:
      "Runs the draft, and gives what happened. Nothing is sent to another system, so each node that would call one needs a stub.",
    parameters: trialSchema,
    needsDraft: true,
    run: async (trial, desk) => tryDraft(desk, await desk.open(), trial),
  }),
];

export function specOf({ name, description, parameters }: AuthorTool): ToolSpec {
  return { name, description, parameters: jsonSchemaOf(parameters) };
}

export function findTool(tools: AuthorTool[], name: string): AuthorTool {
  const found = tools.find((it) => it.name === name);
  if (found) return found;
  const known = tools.map((it) => it.name).join(", ");
  throw new RequestError(404, "unknown_tool", `There is no such tool. There are: ${known}.`);
}

/** A refusal is a result, which tells the model what to do otherwise. */
export async function replyOf(
  call: () => Promise<object>,
): Promise<{ content: string; failed: boolean }> {
  try {
    return { content: JSON.stringify(await call()), failed: false };
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    const further = error.problems?.slice(1, MOST_PROBLEMS_SHOWN) ?? [];
    return { content: [error, ...further].map((it) => it.message).join("\n"), failed: true };
  }
}

export async function shownDraft(open: OpenDraft): Promise<JsonObject> {
  return withoutPositions(await hide(withinReach(open.draft), open));
}

export async function shownProblems(open: OpenDraft): Promise<{ problems: Problem[] }> {
  return hide({ problems: (await problemsOf(open)).slice(0, MOST_PROBLEMS_SHOWN) }, open);
}
