import { failureOf, StepError, type Warning } from "@/lib/core/errors";
import type { Json } from "@/lib/core/json";
import { measure, MEGABYTE } from "@/lib/core/limits";
import type { Scope } from "@/lib/core/node-context";
import { settings } from "@/lib/platform/settings/settings";
import type { ForEachConfig } from "./definition";

/** A mapping can copy one large value into every input, so together they may be this many payloads. */
const MOST_PAYLOADS = 10;

/** Each item's input, by index, and why a mapping could make none for the others. */
export function itemInputs(
  { input, item_field }: ForEachConfig,
  items: Json[],
  scope: Scope,
): { inputs: Map<number, Json>; faults: Map<number, Warning> } {
  const { limits } = settings();
  const most = MOST_PAYLOADS * limits.payloadBytes;
  const [inputs, faults] = [new Map<number, Json>(), new Map<number, Warning>()];
  let bytes = 0;
  for (const [index, item] of items.entries()) {
    const plain = item_field ? { [item_field]: item } : item;
    try {
      inputs.set(index, input ? scope.value(input, { item, index }) : plain);
    } catch (error) {
      faults.set(index, failureOf(error));
    }
    if (input) bytes += measure(inputs.get(index) ?? null, limits).bytes;
    if (bytes <= most) continue;
    const message = `The inputs of the items come to more than ${most / MEGABYTE} MB. Pass less to each.`;
    throw new StepError("limit_exceeded", message);
  }
  return { inputs, faults };
}
