import type { ActionError } from "./api";

interface FormErrors<Name extends string> {
  fields: Partial<Record<Name, string>>;
  /** What belongs to no field. */
  general: string | null;
}

/** Sorts an action's refusal onto a form's fields, and calls each by its label. */
export function formErrors<Name extends string>(
  error: ActionError | null,
  labels: Record<Name, string>,
): FormErrors<Name> {
  if (!error?.problems?.length) return { fields: {}, general: error?.message ?? null };
  const fields: Partial<Record<Name, string>> = {};
  const rest: string[] = [];
  for (const { path, message } of error.problems) {
    const name = (Object.keys(labels) as Name[]).find(
      (key) => key === path || path.startsWith(`${key}.`),
    );
    if (name === undefined) rest.push(message);
    else fields[name] ??= withLabel(message, name, labels[name]);
  }
  return { fields, general: rest.join(" ") || null };
}

/** The server calls a field by its path, as in "base_url is required". A form has a better name. */
export function withLabel(
  message: string | undefined,
  path: string,
  label: string,
): string | undefined {
  return message?.startsWith(`${path} `) ? label + message.slice(path.length) : message;
}
