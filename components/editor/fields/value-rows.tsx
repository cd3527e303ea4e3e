import type { ReactNode } from "react";
import type { JsonObject } from "@/lib/core/json";
import { freeName, renameKey, withKey } from "../document/values";
import { NameInput } from "./name-input";
import { AddRow, RemoveRow } from "./row-buttons";
import { TypedValue } from "./typed-value";

interface ValueRowsProps {
  path: string;
  /** What one row is called, such as "value" or "header". */
  noun: string;
  values: JsonObject;
  /** The values hold no references. */
  literal?: boolean;
  onChange: (values: JsonObject) => void;
}

/** An object, as one row for each key. */
export function ValueRows({ path, noun, values, literal, onChange }: ValueRowsProps): ReactNode {
  const keys = Object.keys(values);
  return (
    <div className="flex flex-col gap-2">
      {Object.entries(values).map(([key, value], index) => (
        // By place, since the key changes with every letter typed into it.
        <div key={index} data-row className="rounded-lg border bg-subtle p-2">
          <TypedValue
            path={`${path}.${key}`}
            name={key}
            literal={literal}
            value={value}
            onChange={(next) => onChange(withKey(values, key, next))}
            before={
              <NameInput
                label={`Name of ${noun} ${index + 1}`}
                name={key}
                taken={keys}
                onRename={(name) => onChange(renameKey(values, key, name))}
              />
            }
            after={
              <RemoveRow
                label={`Remove ${key}`}
                onRemove={() => onChange(withKey(values, key, undefined))}
              />
            }
          />
        </div>
      ))}
      <AddRow
        label={`Add ${noun}`}
        onAdd={() => onChange(withKey(values, freeName(noun, keys), ""))}
      />
    </div>
  );
}
