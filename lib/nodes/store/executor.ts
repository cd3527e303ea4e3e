import { StepError } from "@/lib/core/errors";
import type { Json, JsonObject } from "@/lib/core/json";
import type { NodeContext, NodeExecutor } from "@/lib/core/node-context";
import { check } from "@/lib/core/parse";
import { mayWriteOutside } from "@/lib/core/rehearsal";
import { describe } from "@/lib/core/workflow/apply-rule";
import { subjectOf } from "@/lib/platform/access/run-access";
import { prisma } from "@/lib/platform/db/client";
import { throughOutage } from "@/lib/platform/db/outage";
import { writeEntry } from "@/lib/projects/store";
import { storeInputSchema } from "@/lib/projects/store-schema";
import type { StoreConfig } from "./definition";
import { byIdentity, claimUnseen, findUnseen } from "./new-items";

interface Plan {
  /** What the step records, beside the operation and the key. */
  input: JsonObject;
  /** All else that decides the result, if that is not `input`. */
  asked?: Json;
  effect: (idempotencyKey: string) => Promise<Json>;
}

type Planner = (key: string, config: StoreConfig, context: NodeContext) => Plan;

const PLANNERS: Record<StoreConfig["operation"], Planner> = {
  get: (key, config, { run, scope }) => {
    const fallback = scope.value(config.default ?? null);
    const where = { projectId: run.projectId, key };
    const effect = async (): Promise<Json> => {
      const row =
        run.rehearsal?.kind === "test" ? null : await prisma().storeEntry.findFirst({ where });
      if (!row?.value) return { value: fallback, found: false };
      return { value: JSON.parse(row.value) as Json, found: true };
    };
    return { input: { default: fallback }, effect };
  },
  set: (key, config, { run, scope }) => {
    const value = scope.value(config.value ?? null);
    refuseUnstorable(key, value);
    // A number holds nobody's words, and a shared counter must outlive whoever raised it last.
    const subject = ["number", "boolean"].includes(typeof value) ? null : subjectOf(run);
    const effect = async (): Promise<Json> => {
      if (mayWriteOutside(run.rehearsal)) await writeEntry(run.projectId, key, value, subject);
      return { key, value };
    };
    return { input: { value }, effect };
  },
  delete: (key, _config, { run }) => {
    const where = { projectId: run.projectId, key };
    const effect = async (): Promise<Json> => {
      if (mayWriteOutside(run.rehearsal)) await prisma().storeEntry.deleteMany({ where });
      return { key };
    };
    return { input: {}, effect };
  },
  filter_new: (key, { items: reference = "", by }, { run, scope }) => {
    const list = scope.read(reference);
    if (!Array.isArray(list))
      throw new StepError("invalid_input", `${reference} must be a list. It is ${describe(list)}.`);
    const distinct = byIdentity(list, by);
    const hashes = [...distinct.keys()];
    // Trying a draft must not take items away from the published workflow.
    const remembers = !run.isTest && mayWriteOutside(run.rehearsal);
    const findNew = async (claim: string): Promise<Set<string>> => {
      if (run.rehearsal?.kind === "test") return new Set(hashes);
      return remembers ? claimUnseen(run, key, hashes, claim) : findUnseen(run, key, hashes);
    };
    const effect = async (claim: string): Promise<Json> => {
      const fresh = await findNew(claim);
      const items = [...distinct].filter(([hash]) => fresh.has(hash)).map(([, item]) => item);
      return { items, count: items.length };
    };
    return {
      input: { items: list.length, by: by ?? null, remembers },
      asked: [hashes, list],
      effect,
    };
  },
};

export const executor: NodeExecutor<StoreConfig> = {
  run: (config, context) => {
    const { operation } = config;
    const key = context.scope.text(config.key);
    refuseUnstorable(key, null);
    const { input, asked = input, effect } = PLANNERS[operation](key, config, context);
    context.record.input({ operation, key, ...input });
    const fingerprint = ["store", operation, key, asked];
    // Each effect holds back its own write in a test or a replay.
    const call = { name: "store", fingerprint, writes: false, action: "use the store" };
    return context.call(call, ({ idempotencyKey }) => throughOutage(() => effect(idempotencyKey)));
  },
};

function refuseUnstorable(key: string, value: Json): void {
  const checked = check(storeInputSchema, { key, value });
  if (!checked.ok) throw new StepError("invalid_input", `The ${checked.problems[0]?.message}`);
}
