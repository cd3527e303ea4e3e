import { readJsonReply } from "@/lib/ai/models/read-json";
import { StepError } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import { exceededLimit, pastLimit } from "@/lib/core/limits";
import { validateInput } from "@/lib/core/workflow/validate-input";
import { settings } from "@/lib/platform/settings/settings";
import { askWithoutTools, type Loop } from "./loop";

export function outputInstruction(schema: JsonObject): string {
  return `Give your answer as one JSON object that fits this JSON Schema, with nothing before or after it:\n${JSON.stringify(schema)}`;
}

/** Asks for the declared fields, which the conversation has already described, and has them repaired once. */
export async function structuredOutput(
  loop: Pick<Loop, "dialogue" | "ask">,
  schema: JsonObject,
): Promise<JsonObject> {
  const attempt = async (): Promise<JsonObject | string> =>
    readOutput((await askWithoutTools(loop, { name: "output", schema })).content, schema);
  const first = await attempt();
  if (typeof first !== "string") return first;
  loop.dialogue.add([
    {
      role: "user",
      content: `That cannot be used. ${first} Send the whole JSON object again, mended.`,
    },
  ]);
  const second = await attempt();
  if (typeof second !== "string") return second;
  throw new StepError(
    "invalid_output",
    `The model's answer does not fit the declared outputs, even after one repair. ${second}`,
  );
}

/** The fields, or what is wrong with them. */
function readOutput(content: string, schema: JsonObject): JsonObject | string {
  const read = readJsonReply(content);
  if ("fault" in read) return read.fault;
  const { limits } = settings();
  const exceeded = exceededLimit(read.value, limits);
  if (exceeded) return `It ${pastLimit(limits, exceeded)}`;
  const checked = validateInput(schema, read.value, "The answer");
  return checked.ok ? checked.value : checked.problems.map((problem) => problem.message).join(" ");
}
