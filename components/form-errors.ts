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
    else
      fields[name] ??= message.startsWith(`${name} `)
        ? labels[name] + message.slice(name.length)
        : message;
  }
  return { fields, general: rest.join(" ") || null };
}
