import type { StepError } from "@/lib/core/errors";
import { own } from "@/lib/core/json";
import { factsOf } from "./protocol/failure";

const STRONGER_MODEL = "Choose a stronger model";
const NEXT_STEPS: Record<string, string> = {
  address_blocked:
    "Ask an instance admin to save this connection, or to add its host to SWITCHBOARD_ALLOW_HOSTS.",
  model_unreachable:
    "Check the base URL, and that the server is running. Switchboard makes the request, so localhost is its own machine or container.",
  model_auth:
    "Enter the API key again. Check that it is for this provider, and may use this model.",
  model_quota: "Add credit or raise the spending limit with the provider, or use another key.",
  model_rate_limited:
    "Wait a minute and test again. If it happens often, set the requests per minute.",
  model_stalled:
    "Test again, since a local model may still have been loading. If it stays silent, read the server's log or choose a smaller model.",
  model_stream_broken:
    "Test again. If it breaks off each time, check the choice of API, and that no proxy cuts streamed replies.",
  model_unavailable: "Check the model's name or folder, or use an embedding server.",
  model_reply_too_large: "Set max tokens, or choose a model that stops by itself.",
  context_overflow: "Lower max tokens, or start the server with a larger context.",
  model_refused: "The test asks only about a parcel. Test again, or choose another model.",
  content_filtered: "The test asks only about a parcel. Check the provider's content filter.",
  no_tool_call:
    "Choose a model that can call tools, and switch tool calling on if the server is your own. If the answer was cut off, raise max tokens.",
  invalid_arguments: `${STRONGER_MODEL}, or check that the server's tool-call parser fits this one.`,
  result_ignored: `${STRONGER_MODEL}, or check that the server's chat template shows it tool results.`,
  invalid_output: `${STRONGER_MODEL}, or set structured output to None, so that agents answer in prose.`,
};

/** What the person who tests a connection can do about a failure. */
export function nextStepAfter(error: StepError): string {
  const known = own(NEXT_STEPS, error.code);
  if (known) return known;
  const { status, retry, unknownModel } = factsOf(error);
  if (unknownModel) return "Choose a model that the server lists, or load this one on the server.";
  if (error.message.includes("/v1/responses")) return "Choose the Responses API for this model.";
  if (retry) return "The fault is the server's. Read its log or its status page, and test again.";
  if (status === undefined || status === 404 || status === 405) {
    return "Check the base URL, which usually ends in /v1, the choice of API and the model's name.";
  }
  return "Change what the server objects to. If that is unclear, clear the temperature, max tokens and the extra body, and check that the model can call tools.";
}
