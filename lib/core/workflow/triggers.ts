// The document's `triggers`: what starts the published workflow with nobody asking.
import { z } from "zod";
import type { Problem } from "../errors";
import { isJsonObject, listOf, objectOf, textOf, type Json } from "../json";
import { check } from "../parse";
import { TRIGGER_TYPES, type TriggerType } from "../trigger-types";
import { acceptInput, fieldsNeedingUser, type InputRules } from "./bindings";
import type { Timing } from "./cron";
import { email } from "./email-trigger";
import { fileFieldsOf } from "./file-fields";
import { schedule } from "./schedule-trigger";
import { triggerId, type DeliveryRules, type TriggerDefinition } from "./trigger-definition";
import { webhook } from "./webhook-trigger";

export const MAX_TRIGGERS = 50;

const DEFINITIONS = { webhook, schedule, email } satisfies Record<TriggerType, unknown>;

type EntrySchema = (typeof DEFINITIONS)[TriggerType]["schema"];

export type DocumentTrigger = z.infer<EntrySchema>;

const schemas = Object.values(DEFINITIONS).map(({ schema }) => schema);
const TYPE_RULE = `must be ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(TRIGGER_TYPES)}`;

export const triggerSchema = z.discriminatedUnion("type", schemas as [EntrySchema], {
  error: ({ code }) => (code === "invalid_union" ? TYPE_RULE : undefined),
});

export function triggerDefinition(type: TriggerType): TriggerDefinition<DocumentTrigger> {
  return DEFINITIONS[type];
}

export function timingOf(trigger: DocumentTrigger | null): Timing | null {
  return (trigger && triggerDefinition(trigger.type).timing?.(trigger)) ?? null;
}

/** Null for a trigger that has no address. */
export function deliveryOf(trigger: DocumentTrigger | null): DeliveryRules | null {
  return (trigger && triggerDefinition(trigger.type).delivery?.(trigger)) ?? null;
}

type Fault = Pick<Problem, "code" | "path" | "message">;

function entriesOf(section: Json | undefined): Json[] {
  return listOf(section).slice(0, MAX_TRIGGERS);
}

/** Those that are well formed. */
export function readTriggers(section: Json | undefined): DocumentTrigger[] {
  return entriesOf(section).flatMap((entry) => triggerSchema.safeParse(entry).data ?? []);
}

/** Of all that have a legal one, whatever else is wrong with them. */
export function triggerIds(section: Json | undefined): string[] {
  return entriesOf(section).flatMap(
    (entry) => (isJsonObject(entry) && triggerId.safeParse(entry.id).data) || [],
  );
}

/** `start` is null while the rest of the document is too broken to say what it takes. */
export function triggerProblems(section: Json | undefined, start: InputRules | null): Problem[] {
  const seen = new Set<string>();
  return entriesOf(section).flatMap((entry, index) => {
    const checked = check(triggerSchema, entry);
    const faults = checked.ok ? inputFaults(checked.value, start) : checked.problems;
    const [name] = triggerIds([entry]);
    const message = "id is that of another trigger too.";
    if (name && seen.has(name)) faults.push({ code: "duplicate_id", path: "id", message });
    if (name) seen.add(name);
    return faults.map((fault) => ({
      code: fault.code,
      message: `Trigger ${name ? `"${name}"` : index + 1}: ${fault.message}`,
      node_id: null,
      path: `triggers.${index}${fault.path && "."}${fault.path}`,
    }));
  });
}

function inputFaults(trigger: DocumentTrigger, start: InputRules | null): Fault[] {
  if (!start) return [];
  const [bound] = fieldsNeedingUser(start);
  if (bound !== undefined) {
    const message = `Start fills ${bound} from the caller's identity, and a trigger's run has no user.`;
    return [{ code: "unmet_binding", path: "", message }];
  }
  const definition = triggerDefinition(trigger.type);
  if (definition.offers) return unofferedFaults(definition.offers, start);
  const given = definition.input?.(trigger);
  if (!given) return [];
  const input = acceptInput(start, given, null);
  const faults = input.ok
    ? fileFieldsOf(start.inputSchema, input.value).map(({ path }) => ({
        path,
        message: `${path} is a file, which a ${trigger.type} cannot give.`,
      }))
    : input.problems;
  return faults.map(({ path, message }) => ({
    code: "invalid_input",
    path: `input${path && "."}${path}`,
    message: `Start would refuse its input: ${message}`,
  }));
}

function unofferedFaults(offers: string[], { inputSchema }: InputRules): Fault[] {
  const hasDefault = (name: string): boolean =>
    "default" in objectOf(objectOf(inputSchema.properties)[name]);
  return listOf(inputSchema.required)
    .map(textOf)
    .filter((name) => !offers.includes(name) && !hasDefault(name))
    .map((name) => ({
      code: "invalid_input",
      path: "",
      message: `Start requires ${name}, but this trigger gives only ${offers.join(", ")}.`,
    }));
}
