import type { ConnectionValues } from "./connection-values";

type Settings = Pick<ConnectionValues, "base_url" | "api" | "structured_output" | "api_key_header">;

export interface ConnectionPreset {
  label: string;
  settings: Settings;
  /** Shown where the address is empty, since it differs for each account. */
  addressExample?: string;
  /** Its models go by names that the user gave them, which its list of models does not have. */
  usesDeployments?: true;
  note?: string;
}

const USUAL = { api: "chat", structured_output: "json_schema", api_key_header: "" } as const;

/** None names a model, since providers retire them often. */
export const CONNECTION_PRESETS: ConnectionPreset[] = [
  {
    label: "OpenAI",
    settings: { ...USUAL, base_url: "https://api.openai.com/v1", api: "responses" },
  },
  {
    label: "Azure",
    settings: { ...USUAL, base_url: "", api: "responses", api_key_header: "api-key" },
    addressExample: "https://<resource>.openai.azure.com/openai/v1",
    usesDeployments: true,
    note: "Enter your resource's address, ending in /openai/v1. If your deployment lacks the Responses API, choose Chat Completions under Advanced.",
  },
  {
    label: "Anthropic",
    settings: { ...USUAL, base_url: "https://api.anthropic.com/v1", api: "anthropic" },
  },
  {
    label: "Gemini",
    settings: { ...USUAL, base_url: "https://generativelanguage.googleapis.com/v1beta/openai" },
  },
  {
    label: "OpenRouter",
    settings: { ...USUAL, base_url: "https://openrouter.ai/api/v1" },
  },
  {
    label: "DeepSeek",
    settings: { ...USUAL, base_url: "https://api.deepseek.com", structured_output: "json_object" },
  },
  {
    label: "Ollama",
    settings: { ...USUAL, base_url: "http://localhost:11434/v1" },
    note: "When a conversation outgrows its context, which may be only 4,096 tokens, Ollama silently drops the oldest messages. Start it with a larger one, such as OLLAMA_CONTEXT_LENGTH=64000.",
  },
  {
    label: "vLLM",
    settings: { ...USUAL, base_url: "http://localhost:8000/v1" },
    note: "For tool calls, start vLLM with --enable-auto-tool-choice and the --tool-call-parser for your model.",
  },
  {
    label: "llama.cpp",
    settings: { ...USUAL, base_url: "http://localhost:8080/v1" },
    note: "Tool calls need the model's chat template, which older builds use only with --jinja.",
  },
];

export const OTHER_SERVER: ConnectionPreset = {
  label: "Another server",
  settings: { ...USUAL, base_url: "" },
};

export function presetAt(address: string | null | undefined): ConnectionPreset {
  if (!address) return OTHER_SERVER;
  return CONNECTION_PRESETS.find(({ settings }) => settings.base_url === address) ?? OTHER_SERVER;
}

/** What choosing a preset changes. A name that the user typed stays. */
export function presetChanges(
  chosen: ConnectionPreset,
  previous: ConnectionPreset,
  name: string,
): Partial<ConnectionValues> {
  if (name !== "" && name !== previous.label) return chosen.settings;
  return { ...chosen.settings, name: chosen === OTHER_SERVER ? "" : chosen.label };
}
