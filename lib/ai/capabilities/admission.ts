import { chainFault } from "@/lib/core/chain";
import type { Warning } from "@/lib/core/errors";
import type { FileValue } from "@/lib/core/file";
import { cutText, type JsonObject } from "@/lib/core/json";
import { exceededLimit, pastLimit } from "@/lib/core/limits";
import type { ToolCall, ToolSpec } from "@/lib/core/model";
import type { RunFacts } from "@/lib/core/node-context";
import type { Pin } from "@/lib/core/run";
import { acceptInput, UNMET_BINDING } from "@/lib/core/workflow/bindings";
import { fileFieldsOf, hasFileFields } from "@/lib/core/workflow/file-fields";
import { validateInput } from "@/lib/core/workflow/validate-input";
import { filesById, resolveInput, type ResolvedInput } from "@/lib/files/stored/resolve-input";
import { settings } from "@/lib/platform/settings/settings";
import type { CallablePin } from "./selection";

export interface Capability {
  pin: CallablePin;
  tool: ToolSpec;
  inputSchema: JsonObject;
  isRepeatable: boolean;
  examples: string[];
}

/** Its message goes back to the model as it is. */
export type Refusal = Warning;

const UNKNOWN_FILE =
  "is not a file of this run. Pass the file_id of an attachment, or the id of a file in the input or in a result";

/** The files that a call would hand over, if they prove to be the run's. */
export function fileIdsIn(call: ToolCall, capability: Capability | undefined): string[] {
  if (!capability || !hasFileFields(capability.inputSchema)) return [];
  if (exceededLimit(call.arguments, settings().limits)) return [];
  const { inputSchema } = capability;
  // A default may name a file too.
  const input = validateInput(inputSchema, call.arguments);
  return input.ok ? fileFieldsOf(inputSchema, input.value).map(({ id }) => id) : [];
}

/**
 * Decides whether a call may start a child: its name, then the budget, the chain and its arguments.
 * `files` are those of `fileIdsIn` that have reached the run.
 */
export function admit(
  call: ToolCall,
  capabilities: Map<string, Capability>,
  { started, maxCalls }: { started: number; maxCalls: number },
  run: RunFacts,
  files: FileValue[],
): Refusal | (ResolvedInput & { pin: Pin }) {
  const capability = capabilities.get(call.name);
  if (!capability) return unknownTool(call.name, [...capabilities.keys()]);
  if (started >= maxCalls) {
    const message = `Capability call limit reached (${maxCalls}). Answer with available information.`;
    return { code: "call_limit", message };
  }
  const { pin, inputSchema } = capability;
  const fault = chainFault(pin, run);
  if (fault) return { code: fault.code, message: `Not run (${fault.code}): ${fault.message}` };

  const { limits } = settings();
  const exceeded = exceededLimit(call.arguments, limits);
  if (call.unusable) return invalidArguments(call, [call.unusable]);
  if (exceeded) return invalidArguments(call, [`The input ${pastLimit(limits, exceeded)}`]);
  const rules = { inputSchema, bindings: pin.bindings ?? null };
  const valid = acceptInput(rules, call.arguments, run.user);
  const unmet = !valid.ok && valid.problems.find(({ code }) => code === UNMET_BINDING);
  if (unmet)
    return { code: unmet.code, message: `Not run, and no arguments would help: ${unmet.message}` };
  const input = valid.ok
    ? resolveInput(inputSchema, valid.value, filesById(files), UNKNOWN_FILE)
    : valid;
  return input.ok
    ? { pin, ...input.value }
    : invalidArguments(
        call,
        input.problems.map((it) => it.message),
      );
}

function unknownTool(name: string, known: string[]): Refusal {
  const choices = known.length > 0 ? `The tools are: ${known.join(", ")}.` : "You have no tools.";
  return {
    code: "unknown_tool",
    message: `There is no tool ${JSON.stringify(cutText(name, 100))}. ${choices}`,
  };
}

function invalidArguments(call: ToolCall, faults: string[]): Refusal {
  const lines = faults.map((fault) => `- ${fault}`).join("\n");
  return {
    code: "invalid_arguments",
    message: `${call.name} was not run. Mend its arguments and call it again:\n${lines}`,
  };
}
