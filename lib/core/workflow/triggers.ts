// The document's `triggers`: what starts the published workflow with nobody asking.
import { z } from "zod";
import type { Problem } from "../errors";
import { isJsonObject, type Json } from "../json";
import { check, closedObject, jsonObject } from "../parse";
import { acceptInput, type InputRules } from "./bindings";
import { cronFault, isTimeZone } from "./cron";
import { fileFieldsOf } from "./file-fields";

export const MAX_TRIGGERS = 50;
const TRIGGER_ID = /^[\p{L}\p{N}_-]{1,100}$/u;

const id = z.string().regex(TRIGGER_ID, 'must be up to 100 letters, digits, "-" and "_"');

const webhookSchema = closedObject({
  id,
  type: z.literal("webhook"),
  credential: z
    .string()
    .min(1)
    .nullish()
    .describe("The name or id of the credential with which a delivery must be signed."),
  dedupe_header: z
    .string()
    .regex(/^[\w!#$%&'*+.^`|~-]{1,100}$/, "must name a header, such as X-GitHub-Delivery")
    .nullish()
    .describe("The header that names a delivery. A second one with its value starts nothing."),
});

const scheduleSchema = closedObject({
  id,
  type: z.literal("schedule"),
  cron: z
    .string()
    .trim()
    .max(200, { abort: true })
    .superRefine((cron, context) => {
      const message = cronFault(cron);
      if (message) context.addIssue({ code: "custom", message });
    })
    .describe("Minute, hour, day of the month, month and day of the week."),
  timezone: z
    .string()
    .refine(isTimeZone, "must be a known time zone, such as Europe/Berlin or UTC")
    .default("UTC"),
  input: jsonObject.nullish().describe("The input of every run."),
});

export const triggerSchema = z.discriminatedUnion("type", [webhookSchema, scheduleSchema], {
  error: ({ code }) => (code === "invalid_union" ? "must be webhook or schedule" : undefined),
});

export type Webhook = z.infer<typeof webhookSchema>;
export type Schedule = z.infer<typeof scheduleSchema>;
export type DocumentTrigger = Webhook | Schedule;

type Fault = Pick<Problem, "code" | "path" | "message">;

function entriesOf(section: Json | undefined): Json[] {
  return Array.isArray(section) ? section.slice(0, MAX_TRIGGERS) : [];
}

/** Those that are well formed. */
export function readTriggers(section: Json | undefined): DocumentTrigger[] {
  return entriesOf(section).flatMap((entry) => triggerSchema.safeParse(entry).data ?? []);
}

/** Of all that have a legal one, whatever else is wrong with them. */
export function triggerIds(section: Json | undefined): string[] {
  return entriesOf(section).flatMap(
    (entry) => (isJsonObject(entry) && id.safeParse(entry.id).data) || [],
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
  const [bound] = Object.keys(start.bindings?.sources ?? {});
  if (bound !== undefined) {
    const message = `Start fills ${bound} from the caller's identity, and a trigger's run has no user.`;
    return [{ code: "unmet_binding", path: "", message }];
  }
  if (trigger.type === "webhook") return [];
  const input = acceptInput(start, trigger.input ?? {}, null);
  const faults = input.ok
    ? fileFieldsOf(start.inputSchema, input.value).map(({ path }) => ({
        path,
        message: `${path} is a file, which a schedule cannot give.`,
      }))
    : input.problems;
  return faults.map(({ path, message }) => ({
    code: "invalid_input",
    path: `input${path && "."}${path}`,
    message: `Start would refuse its input: ${message}`,
  }));
}
