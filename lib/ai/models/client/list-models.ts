import { distance } from "fastest-levenshtein";
import { withDeadline } from "@/lib/core/deadline";
import { messageOf, StepError } from "@/lib/core/errors";
import { type JsonObject, objectOf, textOf } from "@/lib/core/json";
import { tryJson } from "@/lib/core/json-text";
import { MEGABYTE } from "@/lib/core/limits";
import { readBody } from "@/lib/platform/egress/read-body";
import type { ConnectionState } from "@/lib/projects/stored-connection";
import { ModelFailure } from "../protocol/failure";
import { objectsIn } from "../protocol/loose-json";
import { safeQuote } from "../safe-quote";
import { anthropicRoot, sendTo } from "./send";

export interface ListedModel {
  id: string;
  /** In seconds since 1970, or 0 if the server does not say. */
  created: number;
}

const PATIENCE_MS = 10_000;
const MOST_MODELS = 1000;
const MOST_NAMED = 20;
const LONGEST_NAME = 200;
const LONGEST_DETAIL = 500;

/** The server's own list, by name. Throws a `StepError` if it gives none. */
export async function listModels(
  connection: ConnectionState,
  signal: AbortSignal,
): Promise<ListedModel[]> {
  const quote = (text: string, length: number): string =>
    safeQuote(text, connection.secrets, length);
  try {
    const listed = await withDeadline(signal, Date.now() + PATIENCE_MS, tooSlow, (limited) =>
      fetchList(connection, limited),
    );
    return listed
      .slice(0, MOST_MODELS)
      .map(({ id, created }) => ({ id: quote(id, LONGEST_NAME), created }))
      .sort((first, second) => first.id.localeCompare(second.id));
  } catch (error) {
    signal.throwIfAborted();
    const [code, detail] =
      error instanceof ModelFailure
        ? [error.code, error.detail]
        : ["model_error", messageOf(error)];
    const message = `The server did not list its models: ${quote(detail, LONGEST_DETAIL)}`;
    throw new StepError(code, message);
  }
}

/** A sentence that names the models, those most like `wanted` first. */
export function nameModels(models: ListedModel[], wanted: string): string {
  const names = models.map(({ id }) => id);
  if (names.length === 0) return "The server lists no models.";
  const nearest = names.sort((first, second) => distance(first, wanted) - distance(second, wanted));
  const more = names.length > MOST_NAMED ? `, and ${names.length - MOST_NAMED} more` : "";
  return `The server lists these models: ${nearest.slice(0, MOST_NAMED).join(", ")}${more}.`;
}

/** OpenAI may go on listing a model that no longer answers. */
function isShutDown({ shutdown_date }: JsonObject): boolean {
  return Date.parse(textOf(shutdown_date)) <= Date.now();
}

function tooSlow(): StepError {
  return new StepError("model_stalled", `It had not answered after ${PATIENCE_MS / 1000} s.`);
}

async function fetchList(connection: ConnectionState, signal: AbortSignal): Promise<ListedModel[]> {
  const url = new URL(connection.options.base_url ?? "");
  if (connection.options.api === "anthropic") {
    url.pathname = `${anthropicRoot(url.pathname)}/v1/models`;
    url.searchParams.set("limit", String(MOST_MODELS));
  } else url.pathname = url.pathname.replace(/\/?$/, "/models");
  const response = await sendTo(connection, url, { signal });
  const body = tryJson(String(await readBody(response, 10 * MEGABYTE)));
  const list = Array.isArray(body) ? body : objectOf(body).data;
  if (list === undefined) throw new ModelFailure("model_error", "Its reply is not a list.");
  return objectsIn(list)
    .filter((model) => !isShutDown(model))
    .map(({ id, created }) => ({ id: textOf(id), created: Number(created) || 0 }))
    .filter(({ id }) => id !== "");
}
