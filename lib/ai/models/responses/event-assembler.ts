import { asText, isJsonObject, type Json, type JsonObject, textOf } from "@/lib/core/json";
import type { Assembler, RawCall, RawReply } from "../protocol/dialect";
import { ModelFailure, reportedFailure } from "../protocol/failure";
import { objectsIn } from "../protocol/loose-json";
import { TextAssembler } from "../protocol/text-assembler";
import { isCall, partsOf, passthroughOf } from "./items";

const BETWEEN_MESSAGES = "\n\n";
const FAILED = "failed";

/**
 * Reads the events of the Responses API. An item comes up to three times: in deltas, whole when it
 * is done, and in the closing event. Servers leave out one or another, so the latest counts.
 */
export class EventAssembler extends TextAssembler implements Assembler {
  private items = new Map<Json, JsonObject>();
  private readonly callPlaces = new Set<Json>();
  private place: Json = 0;
  private textPlace: Json = null;
  private streamed = "";
  private refusal = "";
  private usage: JsonObject | null = null;

  get callCount(): number {
    return this.callPlaces.size;
  }

  /** Azure may say that a response failed, and only in a later event why. */
  get ended(): boolean {
    return this.finishReason !== null && this.finishReason !== FAILED;
  }

  add(event: JsonObject): void {
    const item = isJsonObject(event.item) ? event.item : null;
    const response = isJsonObject(event.response) ? event.response : {};
    const delta = textOf(event.delta);
    this.size += delta.length;
    this.place = event.output_index ?? event.item_id ?? item?.id ?? item?.call_id ?? this.place;
    switch (event.type) {
      case "response.output_item.added":
      case "response.output_item.done":
        return this.setItem(this.place, item);
      case "response.output_text.delta":
        return this.addText(delta);
      case "response.refusal.delta":
        this.refusal += delta;
        return;
      case "response.function_call_arguments.delta":
        return this.setArguments((soFar) => soFar + delta);
      case "response.function_call_arguments.done":
        return this.setArguments((soFar) => textOf(event.arguments) || soFar);
      case "response.completed":
      case "response.incomplete":
      case "response.failed":
        return this.end({ status: event.type.slice("response.".length), ...response });
      case "error":
        throw reportedFailure(event);
    }
  }

  addWhole(body: JsonObject): boolean {
    if (!Array.isArray(body.output)) return false;
    this.end(body);
    return true;
  }

  finish(): RawReply {
    if (this.finishReason === FAILED) {
      throw new ModelFailure("model_error", "It gave no reason.", { retry: true });
    }
    const items = [...this.items.values()];
    const said = items
      .map((item) => partsOf(item, "text"))
      .filter(Boolean)
      .join(BETWEEN_MESSAGES);
    if (said.startsWith(this.streamed))
      this.show(this.think.push(said.slice(this.streamed.length)));
    this.show(this.think.flush());
    return {
      text: this.text,
      refusal: this.refusal || items.map((item) => partsOf(item, "refusal")).join(""),
      calls: items.filter(isCall).map(rawCall),
      // Items that lack some of the text cannot stand for the reply in the history.
      passthrough: said.startsWith(this.streamed) ? passthroughOf(items) : {},
      finishReason: this.finishReason,
      usage: this.usage,
    };
  }

  private setItem(place: Json, item: JsonObject | null): void {
    if (!item) return;
    const streamedArguments = this.items.get(place)?.arguments;
    if (isCall(item)) this.callPlaces.add(place);
    this.items.set(
      place,
      streamedArguments && !item.arguments ? { ...item, arguments: streamedArguments } : item,
    );
  }

  private setArguments(change: (soFar: string) => string): void {
    const item = this.items.get(this.place);
    if (item && isCall(item)) item.arguments = change(textOf(item.arguments));
  }

  private addText(delta: string): void {
    if (delta === "") return;
    const opensAnother = this.streamed !== "" && this.textPlace !== this.place;
    const text = opensAnother ? BETWEEN_MESSAGES + delta : delta;
    this.textPlace = this.place;
    this.streamed += text;
    this.show(this.think.push(text));
  }

  private end(response: JsonObject): void {
    const { status, error, usage, incomplete_details: details } = response;
    if (error) throw reportedFailure(error);
    const output = objectsIn(response.output);
    if (output.length > 0) {
      this.items = new Map();
      this.callPlaces.clear();
      output.forEach((item, place) => this.setItem(place, item));
      this.size = Math.max(this.size, JSON.stringify(output).length);
    }
    if (isJsonObject(usage)) {
      this.usage = {
        prompt_tokens: usage.input_tokens ?? 0,
        completion_tokens: usage.output_tokens ?? 0,
        prompt_tokens_details: usage.input_tokens_details ?? null,
      };
    }
    this.finishReason = finishReasonOf(
      status ?? "completed",
      isJsonObject(details) ? details.reason : null,
    );
  }
}

function finishReasonOf(status: Json, reason: Json | undefined): string {
  if (status === "completed") return "stop";
  if (status === FAILED) return FAILED;
  if (status !== "incomplete") return "abort";
  return reason === "content_filter" ? reason : "length";
}

function rawCall(item: JsonObject): RawCall {
  return {
    id: textOf(item.call_id),
    name: textOf(item.name),
    arguments: asText(item.arguments ?? null),
  };
}
