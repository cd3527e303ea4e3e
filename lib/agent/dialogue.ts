import { StepError } from "@/lib/contract/errors";
import type { AssistantMessage, ModelChoice, ModelMessage, ToolSpec } from "@/lib/contract/model";
import type { NodeContext } from "@/lib/contract/node-context";
import { throughOutage } from "@/lib/db/outage";
import { openModel } from "@/lib/models/open-model";
import type { ModelSpanData } from "./records";

/** One step's exchange with its model: each request is durable, and recorded as a span. */
export class Dialogue {
  private readonly history: ModelMessage[] = [];
  private recorded = 0;
  private recordedTools: ToolSpec[] | undefined;
  private requests = 0;

  constructor(
    private readonly context: NodeContext,
    private readonly model: ModelChoice,
    private readonly signal: AbortSignal,
  ) {}

  add(messages: ModelMessage[]): void {
    for (const message of messages) this.history.push(message);
  }

  async ask(tools: ToolSpec[]): Promise<AssistantMessage> {
    const { context, model, signal } = this;
    const span = { key: `model:${++this.requests}`, kind: "model", name: model.model };
    const data: ModelSpanData = {
      purpose: "turn",
      model,
      continues: this.recorded > 0,
      messages: this.history.slice(this.recorded),
      tools: tools === this.recordedTools ? undefined : tools,
      reply: null,
      usage: null,
      error: null,
    };
    context.record.span({ ...span, status: "running", data });
    try {
      const { message, usage, warnings } = await context.checkpoint("model", async () => {
        signal.throwIfAborted();
        const opened = await throughOutage(() => openModel(context.run.projectId, model));
        return opened.complete({ purpose: "turn", messages: this.history, tools }, { signal });
      });
      const spent = { ...usage, offline: model.offline };
      context.record.span({
        ...span,
        status: "succeeded",
        data: { ...data, reply: message, usage },
        spent,
      });
      for (const warning of warnings) context.record.warn(warning);
      this.recorded = this.history.push(message);
      this.recordedTools = tools;
      return message;
    } catch (error) {
      if (error instanceof StepError) {
        const failure = { code: error.code, message: error.message };
        context.record.span({ ...span, status: "failed", data: { ...data, error: failure } });
      }
      throw error;
    }
  }
}
