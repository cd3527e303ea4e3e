import type { AssistantMessage, ModelMessage, ModelRequest, ToolSpec } from "@/lib/contract/model";
import type { ModelCalls } from "./model-calls";

/** The conversation of one step. Each request stores only the messages that are new. */
export class Dialogue {
  /** All but the system prompt. */
  history: ModelMessage[];
  private stored = 0;
  private storedTools: ToolSpec[] | undefined;

  constructor(
    private readonly calls: ModelCalls,
    private readonly system: string,
    readonly request: string,
  ) {
    this.history = [{ role: "user", content: request }];
  }

  add(messages: ModelMessage[]): void {
    for (const message of messages) this.history.push(message);
  }

  replace(history: ModelMessage[]): void {
    this.history = history;
    this.stored = 0;
    this.storedTools = undefined;
  }

  async ask(tools: ToolSpec[], output?: ModelRequest["output"]): Promise<AssistantMessage> {
    const opening: ModelMessage[] = this.system ? [{ role: "system", content: this.system }] : [];
    const messages = opening.concat(this.history);
    const reply = await this.calls.request(
      { purpose: output ? "output" : "turn", messages, tools, output },
      {
        continues: this.stored > 0,
        messages: messages.slice(this.stored),
        tools: tools === this.storedTools ? undefined : tools,
      },
    );
    this.history.push(reply);
    this.stored = messages.length + 1;
    this.storedTools = tools;
    return reply;
  }
}
