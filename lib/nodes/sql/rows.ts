import { StepError } from "@/lib/core/errors";
import type { Json, JsonObject } from "@/lib/core/json";
import { measure, pastLimit } from "@/lib/core/limits";
import { settings } from "@/lib/platform/settings/settings";
import { MOST_ROWS } from "./definition";

/** Collects a result, and aborts at the first row past a limit: a part would pass for the whole. */
export class Rows {
  readonly all: JsonObject[] = [];
  private bytes = 0;
  private keys = new WeakMap<string[], string[]>();

  constructor(
    private readonly most: number,
    private readonly controller: AbortController,
  ) {}

  readonly add = (names: string[], values: Json[]): void => {
    if (this.controller.signal.aborted) return;
    if (this.all.length === this.most) {
      const message = `The query gave more than ${this.most} rows. Add a LIMIT, or raise max_rows (up to ${MOST_ROWS}).`;
      return this.controller.abort(new StepError("limit_exceeded", message));
    }
    const keys = this.keys.get(names) ?? distinct(names);
    this.keys.set(names, keys);
    const row = Object.fromEntries(keys.map((key, index) => [key, values[index] ?? null]));
    const { limits } = settings();
    const { bytes, exceeded } = measure(row, limits);
    this.bytes += bytes;
    if (exceeded || this.bytes > limits.payloadBytes) this.refuse(exceeded ?? "payloadBytes");
    else this.all.push(row);
  };

  refuse(limit: Parameters<typeof pastLimit>[1]): void {
    const message = `The query's result ${pastLimit(settings().limits, limit)}`;
    this.controller.abort(new StepError("limit_exceeded", message));
  }
}

/** A join may give two columns one name. The second `id` becomes `id_2`, so that neither is lost. */
function distinct(names: string[]): string[] {
  const given = new Set(names);
  const used = new Set<string>();
  return names.map((name) => {
    let key = name;
    for (let count = 2; used.has(key) || (key !== name && given.has(key)); count += 1)
      key = `${name}_${count}`;
    used.add(key);
    return key;
  });
}
