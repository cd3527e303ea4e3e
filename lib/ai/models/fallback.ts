import { StepError } from "@/lib/core/errors";
import type { Model, ModelChoice, ModelReply } from "@/lib/core/model";
import { factsOf } from "./protocol/failure";

export interface Candidate {
  choice: ModelChoice;
  open: () => Model;
}

/** These are not worth another attempt, and say nothing against the request itself. */
const OUTAGES = ["model_unreachable", "model_stalled", "model_quota"];

/**
 * Hands a request down a connection's chain of fallbacks until one answers. It begins with the
 * connection `startWith`, so that a step which has moved on does not wait for the first at each turn.
 */
export function withFallbacks(chain: Candidate[], startWith: string | null): Model {
  const start = Math.max(
    0,
    chain.findIndex(({ choice }) => choice.connection_id === startWith),
  );
  const order = [...chain.slice(start), ...chain.slice(0, start)];
  return {
    async complete(request, options): Promise<ModelReply> {
      const failures: StepError[] = [];
      for (const candidate of order) {
        if (failures.length > 0) options.onText?.("", 0);
        try {
          const reply = await candidate.open().complete(request, options);
          return candidate === chain[0] ? reply : fromFallback(reply, candidate.choice, failures);
        } catch (error) {
          if (options.signal.aborted || !(error instanceof StepError)) throw error;
          failures.push(error);
          if (!factsOf(error).retry && !OUTAGES.includes(error.code)) break;
        }
      }
      throw new StepError(failures.at(-1)?.code ?? "no_model", messagesOf(failures));
    },
  };
}

function fromFallback(reply: ModelReply, model: ModelChoice, failures: StepError[]): ModelReply {
  if (failures.length === 0) return { ...reply, fallback: { model, cause: null } };
  const cause = messagesOf(failures);
  const message = `The fallback connection "${model.connection_name}" took over. ${cause}`;
  const warnings = [...reply.warnings, { code: "model_fallback", message }];
  return { ...reply, warnings, fallback: { model, cause } };
}

function messagesOf(failures: StepError[]): string {
  return failures.map(({ message }) => message).join(" ");
}
