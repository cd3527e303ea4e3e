// The connection of a project that has none, made of the `OPENAI_` variables.
import { LRUCache } from "lru-cache";
import { StepError } from "@/lib/core/errors";
import { settings } from "@/lib/platform/settings/settings";
import { DEFAULT_CONNECTION_OPTIONS } from "@/lib/projects/connection-schema";
import type { ConnectionState } from "@/lib/projects/stored-connection";
import { listModels, nameModels } from "./client/list-models";

const OPENAI_HOST = /(^|\.)api\.openai\.com$/;
/** OpenAI's words for its small size, which outlive each model. A larger one would be a costly guess. */
const SMALL_MODEL = /^gpt-[\d.]+-(mini|luna)$/;

/** Picked once in a process, by the variables as text. A failure is not kept. */
const picked = new LRUCache<string, string>({
  max: 1,
  fetchMethod: (_variables, _stale, { signal }) => pickModel(signal),
});

/** Whoever sets the variables runs the instance, so their address is trusted. */
export function environmentConnection(model: string | null): ConnectionState {
  const { openai } = settings();
  if (!openai) {
    throw new StepError(
      "no_model",
      "This project has no model. Add a connection under Settings → Models (the offline planner " +
        "needs no key), or set OPENAI_API_KEY, OPENAI_BASE_URL and OPENAI_MODEL.",
    );
  }
  const { apiKey, baseUrl } = openai;
  // OpenAI's current models take tools only there, and many other servers lack it.
  const api = OPENAI_HOST.test(new URL(baseUrl).hostname) ? "responses" : "chat";
  return {
    options: { ...DEFAULT_CONNECTION_OPTIONS, api, base_url: baseUrl, model },
    secrets: { apiKey, headers: {} },
    trusted: true,
  };
}

export async function environmentModel(): Promise<string> {
  const { openai } = settings();
  return openai?.model ?? picked.forceFetch(JSON.stringify(openai));
}

async function pickModel(signal: AbortSignal): Promise<string> {
  const models = await listModels(environmentConnection(null), signal);
  const [newest] = models
    .filter(({ id }) => SMALL_MODEL.test(id))
    .sort((first, second) => second.created - first.created);
  if (newest) return newest.id;
  throw new StepError(
    "no_model",
    `Set OPENAI_MODEL to choose a model. ${nameModels(models, "gpt-")}`,
  );
}
