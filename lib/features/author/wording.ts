// The pages import this, so it imports nothing.

export const LONGEST_REQUEST = 10_000;

export const MODEL_NEEDED =
  "Drafting needs a language model, and this project's default connection is the offline planner, which only matches words. Connect a model in Settings, and make it the default.";
