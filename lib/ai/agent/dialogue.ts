import type { FileValue } from "@/lib/core/file";
import type {
  AssistantMessage,
  CallResult,
  ModelMessage,
  ModelPurpose,
  ModelRequest,
  RequestFacts,
  ToolMessage,
  ToolSpec,
} from "@/lib/core/model";
import type { ModelCalls } from "./model-calls";
import { resent } from "./records";

export interface Opening {
  system: string;
  /** Pairs of a message and its answer. */
  earlier: ModelMessage[];
  request: string;
  images: FileValue[];
}

/** The conversation of one step. Each request stores only the messages that are new. */
export class Dialogue {
  readonly request: string;
  /** From the request on. */
  history: ModelMessage[] = [];
  /** What the messages say, as data. */
  facts: RequestFacts = { request: "" };
  private readonly results: CallResult[] = [];
  private lastReply: AssistantMessage | undefined;
  private earlier: ModelMessage[];
  private stored = 0;
  private storedTools: ToolSpec[] | undefined;

  constructor(
    private readonly calls: ModelCalls,
    private readonly opening: Opening,
  ) {
    this.request = opening.request;
    this.earlier = opening.earlier;
    this.restart(opening.request, []);
  }

  add(messages: ModelMessage[]): void {
    for (const message of messages)
      this.history.push(message.role === "tool" ? this.takeResult(message) : message);
  }

  private takeResult({ value, ...message }: ToolMessage): ToolMessage {
    const call = this.lastReply?.tool_calls.find(({ id }) => id === message.tool_call_id);
    const { content, failed } = message;
    if (call) this.results.push({ call, value: value === undefined ? content : value, failed });
    return message;
  }

  currentFacts(): RequestFacts {
    return { ...this.facts, results: this.results };
  }

  /** Replaces the history. The images stay with the request, as no summary can hold them. */
  restart(request: string, rest: ModelMessage[]): void {
    const { images } = this.opening;
    this.history = [
      { role: "user", content: request, ...(images.length > 0 && { images }) },
      ...rest,
    ];
    this.storeAfresh();
  }

  /** Drops the older half of the earlier turns. False if there are none. */
  forgetOldest(): boolean {
    if (this.earlier.length === 0) return false;
    this.earlier = this.earlier.slice(2 * Math.ceil(this.earlier.length / 4));
    this.storeAfresh();
    return true;
  }

  private storeAfresh(): void {
    this.stored = 0;
    this.storedTools = undefined;
  }

  async ask(
    tools: ToolSpec[],
    output?: ModelRequest["output"],
    purpose: ModelPurpose = output ? "output" : "turn",
  ): Promise<AssistantMessage> {
    const { system } = this.opening;
    const prompt: ModelMessage[] = system ? [{ role: "system", content: system }] : [];
    const messages = prompt.concat(this.earlier, this.history);
    const reply = await this.calls.request(
      { purpose, messages, tools, output, facts: this.currentFacts() },
      {
        continues: this.stored > 0,
        messages: messages.slice(this.stored),
        tools: tools === this.storedTools ? undefined : tools,
      },
    );
    this.history.push(resent(reply));
    this.lastReply = reply;
    this.stored = messages.length + 1;
    this.storedTools = tools;
    return reply;
  }
}
