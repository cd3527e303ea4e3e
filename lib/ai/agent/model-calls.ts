import { openModel } from "@/lib/ai/models/open-model";
import { failureOf, StepError, type Warning } from "@/lib/core/errors";
import type {
  AssistantMessage,
  ModelChoice,
  ModelReply,
  ModelRequest,
  TextListener,
  ToolSpec,
} from "@/lib/core/model";
import type { EffectContext } from "@/lib/core/node-context";
import { throughOutage } from "@/lib/platform/db/outage";
import { imageUrlsFor } from "./attachments/images";
import type { ModelSpanData } from "./records";

/** The part of a request that its span stores. */
export type Stored = Pick<ModelSpanData, "continues" | "messages" | "tools">;

/** A step's requests to its model. Each is durable, counts against the budget, and is recorded as a span. */
export class ModelCalls {
  private count = 0;
  private lastTools: ToolSpec[] | undefined;
  /** The fallback that has taken over. It is known from checkpoints, and so outlasts a crash. */
  private fallbackId: string | null = null;

  constructor(
    private readonly context: EffectContext,
    private readonly model: ModelChoice,
    private readonly signal: AbortSignal,
    /** Hears the text of each turn, any of which may prove to be the answer. */
    private readonly say?: TextListener,
  ) {}

  async request(request: ModelRequest, stored?: Stored): Promise<AssistantMessage> {
    const { record } = this.context;
    const { model } = this;
    const { purpose, messages, tools, output } = request;
    const span = { key: `${purpose}:${++this.count}`, kind: "model", name: model.model, purpose };
    const asked = { purpose, model, output, ...(stored ?? { continues: false, messages, tools }) };
    const data: ModelSpanData = { ...asked, reply: null, usage: null, error: null };
    record.span({ ...span, status: "running", data });

    if (tools.length > 0) this.lastTools = tools;
    const withdrawnTools = tools.length > 0 ? undefined : this.lastTools;
    const reply = await this.complete({ ...request, withdrawnTools }).catch((error: unknown) => {
      record.span({ ...span, status: "failed", data: { ...data, error: failureOf(error) } });
      throw error;
    });
    const { message, usage, cached_tokens, warnings, fallback, overdrawn } = reply;
    const answered = fallback?.model ?? model;
    this.fallbackId = fallback?.model.connection_id ?? null;
    const spent = { ...usage, offline: model.offline };
    const cut = warnings.some(({ code }) => code === "answer_cut") || undefined;
    record.span({
      ...span,
      name: answered.model,
      status: "succeeded",
      data: {
        ...data,
        model: answered,
        fallback: fallback && { from: model.connection_name, cause: fallback.cause },
        reply: message,
        cut,
        usage,
        cached_tokens,
      },
      spent,
    });
    for (const warning of warnings) record.warn(warning);
    if (usage.cost === null && !model.offline) this.warnIfCostIsBudgeted(answered);
    if (overdrawn) throw new StepError(overdrawn.code, overdrawn.message);
    return cut ? { ...message, cut } : message;
  }

  /** A reply that overdraws the budget is kept, since it was paid for, and fails the step afterwards. */
  private complete(request: ModelRequest): Promise<ModelReply & { overdrawn: Warning | null }> {
    const { context, model, signal } = this;
    return context.checkpoint("model", async () => {
      signal.throwIfAborted();
      await context.checkBudget();
      const opened = await throughOutage(() =>
        openModel(context.run.projectId, model, this.fallbackId),
      );
      const imageUrls = model.offline
        ? undefined
        : await throughOutage(() => imageUrlsFor(request.messages));
      const onText = request.purpose === "turn" ? this.say : undefined;
      const reply = await opened.complete({ ...request, imageUrls }, { signal, onText });
      // What comes with calls is a remark on the way, and must not stand as the answer while they run.
      if (reply.message.content && reply.message.tool_calls.length > 0) onText?.("", 0);
      return {
        ...reply,
        overdrawn: await context.checkBudget(reply.usage).then(() => null, failureOf),
      };
    });
  }

  private warnIfCostIsBudgeted({ connection_name }: ModelChoice): void {
    if (!this.context.run.budgets.some((budget) => budget.max_cost)) return;
    const message = `The connection "${connection_name}" has no prices, so what it spends does not count towards budget.max_cost.`;
    this.context.record.warn({ code: "cost_unknown", message });
  }
}
