import { CAPABILITY_CAP } from "@/lib/ai/capabilities/discovery";
import { termsOfWorkflow } from "@/lib/ai/capabilities/findable";
import { shortRequest } from "@/lib/ai/capabilities/request-parts";
import { best } from "@/lib/ai/search/ranking";
import { WordIndex } from "@/lib/ai/search/word-index";
import { isJsonObject, type Json } from "@/lib/core/json";
import type { Analysis } from "@/lib/core/workflow/analyze";
import { outlineOf } from "@/lib/core/workflow/input-outline";
import { DEFAULT_INPUT_SCHEMA, propertiesOf } from "@/lib/core/workflow/input-schema";
import { likenessOf } from "./look-alikes";
import { publishedIn, type ProjectState } from "./project-state";
import type { Advice } from "./views";

const MOST_LOOK_ALIKES = 3;
const MOST_WORDS_NAMED = 8;
const ABOUT_ITSELF = { workflow_id: null, workflow_name: null, words: [] };

/** How the document would read to a model, beside the project's other published workflows. */
export function adviceOn(document: Analysis, workflowId: string, state: ProjectState): Advice[] {
  return [
    ...descriptionAdvice(document),
    ...lookAlikeAdvice(document, workflowId, state),
    ...parameterAdvice(document),
  ];
}

function descriptionAdvice({ description }: Analysis): Advice[] {
  const message =
    "It has no description. Agents and people choose a workflow by its description, so they may pass this one over.";
  return description ? [] : [{ code: "missing_description", message, ...ABOUT_ITSELF }];
}

function parameterAdvice({ graph, waysIn }: Analysis): Advice[] {
  const isTool = waysIn.includes("agent") || waysIn.includes("mcp");
  if (!graph || !isTool || graph.inputSchema === DEFAULT_INPUT_SCHEMA) return [];
  const words = Object.entries(propertiesOf(outlineOf(graph.inputSchema)))
    .filter(([, field]) => !explainsItself(field))
    .map(([name]) => name);
  if (words.length === 0) return [];
  const subject =
    words.length === 1 ? `input ${listed(words)} has` : `inputs ${listed(words)} have`;
  const message = `The ${subject} no description, so a model has to guess what to send.`;
  return [{ code: "undescribed_parameters", message, ...ABOUT_ITSELF, words }];
}

/** A list of choices says what to send as well as a description does. */
function explainsItself(field: Json): boolean {
  if (!isJsonObject(field)) return false;
  const isDescribed = typeof field.description === "string" && field.description.trim() !== "";
  return isDescribed || field.enum !== undefined || field.const !== undefined;
}

function lookAlikeAdvice(document: Analysis, workflowId: string, state: ProjectState): Advice[] {
  if (!competes(document)) return [];
  const rivals = state.catalog.workflows.flatMap(({ id }) => {
    const other = id !== workflowId && publishedIn(state, id);
    return other && competes(other) ? [{ id, other }] : [];
  });
  // Those that a request in its own words would bring up beside it.
  const index = new WordIndex();
  for (const { other } of rivals) index.add(termsOfWorkflow(other));
  const wording = [document.name, document.description, ...document.examples].join("\n");
  return best(index.score(shortRequest(wording)), CAPABILITY_CAP)
    .flatMap((position) => rivals[position] ?? [])
    .flatMap(({ id, other }) => {
      const likeness = likenessOf(document, other);
      return likeness ? [{ id, name: other.name, ...likeness }] : [];
    })
    .slice(0, MOST_LOOK_ALIKES)
    .map(({ id, name, words }) => {
      const why = words.length > 0 ? `both say ${listed(words)}` : "they have the same description";
      const message = `A model may confuse it with "${name}": ${why}. Say in the description what sets it apart.`;
      return { code: "look_alike", message, workflow_id: id, workflow_name: name, words };
    });
}

/** Whether agents choose between it and others. */
function competes({ waysIn, traits }: Analysis): boolean {
  return waysIn.includes("agent") && !traits.has("orchestrates");
}

function listed(words: string[]): string {
  const named = words.slice(0, MOST_WORDS_NAMED).map((word) => `"${word}"`);
  const more = words.length - named.length;
  return named.join(", ") + (more > 0 ? ` and ${more} more` : "");
}
