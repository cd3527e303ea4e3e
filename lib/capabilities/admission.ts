import { cutText, type JsonObject } from "@/lib/contract/json";
import { exceededLimit, pastLimit } from "@/lib/contract/limits";
import type { ToolCall, ToolSpec } from "@/lib/contract/model";
import type { RunFacts } from "@/lib/contract/node-context";
import { MAX_DEPTH, type Pin } from "@/lib/contract/run";
import { settings } from "@/lib/settings/settings";
import { validateInput } from "@/lib/workflow/validate-input";

export interface Capability {
  pin: Pin;
  tool: ToolSpec;
  inputSchema: JsonObject;
}

/** Its message goes back to the model as it is. */
export interface Refusal {
  code: string;
  message: string;
}

/** Decides whether a call may start a child: its name, then the budget, the chain and its arguments. */
export function admit(
  call: ToolCall,
  capabilities: Map<string, Capability>,
  { started, maxCalls }: { started: number; maxCalls: number },
  run: RunFacts,
): Refusal | { pin: Pin; input: JsonObject } {
  const capability = capabilities.get(call.name);
  if (!capability) return unknownTool(call.name, [...capabilities.keys()]);
  if (started >= maxCalls) {
    const message = `Capability call limit reached (${maxCalls}). Answer with available information.`;
    return { code: "call_limit", message };
  }
  const { pin, inputSchema } = capability;
  const refusal = chainRefusal(pin, run);
  if (refusal) return refusal;

  const { limits } = settings();
  const exceeded = exceededLimit(call.arguments, limits);
  if (call.unusable) return invalidArguments(call, [call.unusable]);
  if (exceeded) return invalidArguments(call, [`The input ${pastLimit(limits, exceeded)}`]);
  const input = validateInput(inputSchema, call.arguments);
  return input.ok
    ? { pin, input: input.value }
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

function chainRefusal(pin: Pin, run: RunFacts): Refusal | null {
  const chain = [...run.ancestors, run.workflowId];
  if (chain.length >= MAX_DEPTH) {
    const message = `Not run (depth_exceeded): a chain of runs may be at most ${MAX_DEPTH} deep.`;
    return { code: "depth_exceeded", message };
  }
  if (!chain.includes(pin.workflow_id)) return null;
  return {
    code: "cycle",
    message: `Not run (cycle): "${pin.workflow_name}" is already in this chain of runs.`,
  };
}

function invalidArguments(call: ToolCall, faults: string[]): Refusal {
  const lines = faults.map((fault) => `- ${fault}`).join("\n");
  return {
    code: "invalid_arguments",
    message: `${call.name} was not run. Mend its arguments and call it again:\n${lines}`,
  };
}
