import { admitCalls, type AdmittedCall } from "@/lib/ai/capabilities/node-call";
import { StepError, type Warning } from "@/lib/core/errors";
import { cutText, own, type Json } from "@/lib/core/json";
import type { NodeExecutor } from "@/lib/core/node-context";
import { handUpFiles } from "@/lib/files/stored/child-results";
import { throughOutage } from "@/lib/platform/db/outage";
import { MOST_ITEMS, type ForEachConfig } from "./definition";
import { itemInputs } from "./item-inputs";
import { itemKey, readItemEndings } from "./item-runs";
import { Tally } from "./tally";

export const executor: NodeExecutor<ForEachConfig> = {
  run: async (config, context) => {
    const { source, workflow_id, concurrency, on_item_error } = config;
    // Another try runs only the items that have not succeeded.
    const kept = context.tries.carry("items", { tries: 0, results: new Map<number, Json>() });
    kept.tries += 1;
    const items = itemsOf(config, context.scope.read(source));
    context.record.input({ source, items: items.length });
    const { inputs, faults } = itemInputs(config, items, context.scope);
    const calls = (await admitCalls(context, workflow_id, [...inputs.values()])).values();

    const name = own(context.run.links, workflow_id)?.workflow_name ?? workflow_id;
    const tally = new Tally(name, on_item_error === "fail", kept.results, context.tries);
    const pending = new Map<number, AdmittedCall>();
    for (const index of items.keys()) {
      const call = faults.get(index) ?? (calls.next().value as AdmittedCall | Warning);
      if ("code" in call) tally.refuse(index, call);
      else if (!kept.results.has(index)) pending.set(index, call);
    }
    const place = { stepId: context.stepId, tryNumber: kept.tries, count: items.length };
    const started = await throughOutage(() => readItemEndings(context.run.id, place));
    // After a crash, what had ended costs one read. An ending never changes, so it needs no checkpoint.
    for (const [index, { id, ending }] of started) {
      if (!ending) continue;
      await handUpFiles(id, context.run.id, ending.output);
      tally.end(index, ending);
      pending.delete(index);
    }

    const queue = pending.entries();
    const work = async (): Promise<void> => {
      for (const [index, call] of queue) {
        // One that was going at a crash is taken up again, if only to be cancelled.
        if (tally.signal.aborted && !started.has(index)) continue;
        const isParked = started.get(index)?.isParked;
        const child = { ...call, key: itemKey(index), signal: tally.signal, isParked };
        tally.end(index, await context.runChild(child));
      }
    };
    await Promise.all(Array.from({ length: concurrency }, work));
    return { output: tally.output(items.length) };
  },
};

function itemsOf({ source, max_items }: ForEachConfig, value: Json): Json[] {
  if (!Array.isArray(value)) {
    const found = cutText(JSON.stringify(value), 100);
    throw new StepError("type_mismatch", `${source} must be a list, and is ${found}.`);
  }
  if (value.length <= max_items) return value;
  const way =
    value.length > MOST_ITEMS
      ? `No For Each takes more than ${MOST_ITEMS}: split the list.`
      : "Raise it, or shorten the list.";
  const message = `${source} has ${value.length} items, and max_items is ${max_items}. ${way}`;
  throw new StepError("limit_exceeded", message);
}
