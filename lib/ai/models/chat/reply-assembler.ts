import { isJsonObject, type Json, type JsonObject } from "@/lib/core/json";
import type { Assembler, RawReply } from "../protocol/dialect";
import { TextAssembler } from "../protocol/text-assembler";
import { CallAssembler } from "./call-assembler";
import { addReasoningDetail } from "./reasoning-details";

const REASONING_FIELDS = ["reasoning_content", "reasoning"];

export class ReplyAssembler extends TextAssembler implements Assembler {
  /** Only `[DONE]` tells that no usage will follow. */
  readonly ended = false;
  private refusal = "";
  private usage: JsonObject | null = null;
  private finalDelta = "";
  private readonly passthrough: JsonObject = {};
  private readonly reasoningDetails: JsonObject[] = [];
  private readonly calls = new CallAssembler();

  get callCount(): number {
    return this.calls.count;
  }

  add(chunk: JsonObject): void {
    if (isJsonObject(chunk.usage)) this.usage = chunk.usage;
    const choice = Array.isArray(chunk.choices) ? chunk.choices[0] : undefined;
    if (!isJsonObject(choice) || (choice.index ?? 0) !== 0) return;
    const { delta, message, finish_reason: reason } = choice;
    if (typeof reason === "string" && reason !== "") {
      this.finishReason = reason;
      // The last chunk may come twice, and may be the one that carries the calls.
      const finalDelta = JSON.stringify(delta ?? message ?? null);
      if (finalDelta === this.finalDelta) return;
      this.finalDelta = finalDelta;
    }
    if (isJsonObject(delta)) this.addDelta(delta, false);
    else if (isJsonObject(message)) this.addDelta(message, true);
  }

  addWhole(body: JsonObject): boolean {
    if (!Array.isArray(body.choices) || body.choices.length === 0) return false;
    this.add(body);
    return true;
  }

  finish(): RawReply {
    this.show(this.think.flush());
    const { text, refusal, passthrough, finishReason, usage } = this;
    if (this.reasoningDetails.length > 0) passthrough.reasoning_details = this.reasoningDetails;
    return { text, refusal, calls: this.calls.finish(), passthrough, finishReason, usage };
  }

  private addDelta(delta: JsonObject, whole: boolean): void {
    const content = textOf(delta.content);
    const refusal = textOf(delta.refusal);
    this.size += content.length + refusal.length;
    this.refusal += refusal;
    this.show(this.think.push(content));
    this.addPassthrough(delta, whole);
    if (!Array.isArray(delta.tool_calls)) return;
    for (const call of delta.tool_calls.filter(isJsonObject)) {
      this.size += this.calls.add(call, whole);
    }
  }

  private addPassthrough(delta: JsonObject, whole: boolean): void {
    for (const field of REASONING_FIELDS) {
      const piece = delta[field];
      if (typeof piece !== "string") continue;
      this.passthrough[field] = `${this.passthrough[field] ?? ""}${piece}`;
      this.size += piece.length;
    }
    if (delta.extra_content) this.passthrough.extra_content = delta.extra_content;
    if (!Array.isArray(delta.reasoning_details)) return;
    for (const detail of delta.reasoning_details.filter(isJsonObject)) {
      if (whole) this.reasoningDetails.push(detail);
      else addReasoningDetail(this.reasoningDetails, detail);
    }
    this.size += JSON.stringify(delta.reasoning_details).length;
  }
}

/** Content is text, or a list of parts of which only the text parts are the answer. */
function textOf(content: Json | undefined): string {
  if (typeof content === "string") return content;
  if (!Array.isArray(content)) return "";
  const parts = content.filter(isJsonObject).filter((part) => part.type === "text");
  return parts.map((part) => (typeof part.text === "string" ? part.text : "")).join("");
}
