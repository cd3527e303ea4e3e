import { listOpenWorkflows } from "@/lib/ai/capabilities/open-workflows";
import { invalid } from "@/lib/core/errors";
import { own, type Json } from "@/lib/core/json";
import { acceptInput, fieldsNeedingUser } from "@/lib/core/workflow/bindings";
import { fileFieldsOf } from "@/lib/core/workflow/file-fields";
import type { Graph } from "@/lib/core/workflow/graph";
import { messageFormOf, messageIn } from "@/lib/core/workflow/message";
import type { Actor } from "@/lib/platform/access/actor";
import { authorize } from "@/lib/platform/access/authorize";
import { settings } from "@/lib/platform/settings/settings";
import { findWorkflow } from "@/lib/projects/find-workflow";
import { publishedVersion } from "@/lib/projects/versions";
import { FILE_PLACEHOLDER, sampleInput } from "./sample-input";
import type { Snippet, Snippets } from "./views";
import * as write from "./write-snippets";

/** Code that calls the published version, for each way in that it is open to. */
export async function getSnippets(actor: Actor, workflowKey: string): Promise<Snippets> {
  const workflow = await findWorkflow(actor, workflowKey, "member");
  const { id, projectId, slug } = workflow;
  const { graph, problems, waysIn } = (await publishedVersion(workflow)).snapshot;
  if (!graph)
    throw invalid("invalid_workflow", "The published version no longer validates", problems);
  const input = sampleInput(graph.inputSchema);
  const target = {
    url: settings().url,
    projectId,
    workflowId: id,
    slug,
    input,
    user: sampleUser(graph),
  };
  const tool = (await listOpenWorkflows(actor, projectId, "mcp")).find((it) => it.id === id)?.tool;
  const overApi = waysIn.includes("api") ? apiSnippets(target, graph) : [];
  return {
    snippets: [...overApi, ...(tool ? [write.mcpSnippet(target, tool.name)] : [])],
    cautions: overApi.length > 0 ? cautionsOf(target, graph) : [],
    can_make_keys: (await authorize(actor, projectId, "member")) === "admin",
  };
}

function apiSnippets(target: write.Target, graph: Graph): Snippet[] {
  const form = messageFormOf(graph.inputSchema);
  const overRest = [
    write.curlSnippet(target),
    write.javaScriptSnippet(target),
    write.pythonSnippet(target),
  ];
  // Neither the OpenAI address nor the command can send attributes.
  if (Object.keys(target.user?.user_attributes ?? {}).length > 0) return overRest;
  const message =
    form && messageIn(form, { [form.field]: own(target.input, form.field) ?? "Hello" });
  const overOpenAi =
    message === null || form?.fileFields.length ? [] : [write.openAiSnippet(target, message)];
  return [...overRest, ...overOpenAi, write.commandSnippet(target)];
}

function sampleUser(graph: Graph): write.Target["user"] {
  if (fieldsNeedingUser(graph).length === 0) return null;
  const sources = Object.values(graph.bindings?.sources ?? {});
  const attributes = sources.flatMap((source): [string, Json][] => {
    const name = /^user\.attributes\.([\w-]+)(?:$|\s*\?\?)/.exec(source)?.[1];
    return name ? [[name, "value"]] : [];
  });
  return { user_id: "user-1", user_attributes: Object.fromEntries(attributes) };
}

function cautionsOf({ input, user, projectId }: write.Target, graph: Graph): string[] {
  const caller = user && {
    kind: "external" as const,
    id: user.user_id,
    name: null,
    email: null,
    attributes: user.user_attributes,
  };
  const accepted = acceptInput(graph, input, caller);
  return [
    user &&
      "This workflow reads who is calling. Use a key that may act as a user, and put in that user’s own values.",
    fileFieldsOf(graph.inputSchema, input).length > 0 &&
      `Upload each file to /api/v1/projects/${projectId}/files, and put its id in place of ${FILE_PLACEHOLDER}.`,
    !accepted.ok && `Change the sample first. ${accepted.problems[0]?.message}`,
  ].filter((caution) => typeof caution === "string");
}
