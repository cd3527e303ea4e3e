import type { ReactNode } from "react";
import { own, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { propertiesOf, requiredFields, typesOf } from "@/lib/core/workflow/input-schema";
import { fieldOf } from "../document/schema-fields";
import { withKey } from "../document/values";
import { RemoveRow } from "../fields/row-buttons";
import { TypedValue } from "../fields/typed-value";

interface CalleeInputProps {
  /** Null until a published workflow is picked. */
  schema: JsonObject | null;
  values: JsonObject;
  onChange: (values: JsonObject) => void;
}

/** One row for each field that the called workflow takes, then any value that it does not ask for. */
export function CalleeInput({ schema, values, onChange }: CalleeInputProps): ReactNode {
  const asked = Object.keys(propertiesOf(schema ?? {}));
  const required = requiredFields(schema ?? {});
  const names = [...new Set([...asked, ...Object.keys(values)])];
  if (names.length === 0) {
    const note = schema ? "It asks for no input." : "Pick a published workflow to see its fields.";
    return <p className="text-ink-muted">{note}</p>;
  }
  // An emptied field is left out, so that its default applies.
  const change = (name: string, value: Json | undefined): void =>
    onChange(withKey(values, name, value === "" ? undefined : value));

  return names.map((name) => {
    const field = fieldOf(schema ?? {}, name);
    const value = own(values, name);
    const isRequired = required.includes(name);
    const isStray = schema !== null && !asked.includes(name);
    const facts = [
      typesOf(field).join(" or "),
      isRequired && "required",
      isStray && "not asked for",
    ];
    const isAmiss = isStray || (isRequired && value === undefined);
    return (
      <div key={name} role="group" aria-label={name} className="rounded-lg border bg-subtle p-2">
        <TypedValue
          path={`config.input.${name}`}
          name={name}
          value={value}
          onChange={(next) => change(name, next)}
          before={
            <span className="min-w-0 flex-1 pl-0.5">
              <span className="block truncate font-mono text-xs font-medium">{name}</span>
              <span
                className={isAmiss ? "block text-xs text-warning" : "block text-xs text-ink-faint"}
              >
                {facts.filter(Boolean).join(", ")}
              </span>
            </span>
          }
          after={
            !asked.includes(name) && (
              <RemoveRow label={`Remove ${name}`} onRemove={() => change(name, undefined)} />
            )
          }
        />
        {textOf(field.description) && (
          <p className="mt-1.5 pl-0.5 text-xs text-ink-faint">{textOf(field.description)}</p>
        )}
      </div>
    );
  });
}
