import type { ReactNode } from "react";
import { renameKey, type Json, type JsonObject } from "@/lib/core/json";
import { freeName, withKey } from "../document/values";
import { NameInput, OutputNameInput } from "./name-input";
import { AddRow, RemoveRow } from "./row-buttons";
import { TypedValue } from "./typed-value";

interface ValueRowsProps {
  path: string;
  /** What one row is called, such as "value" or "header". */
  noun: string;
  values: JsonObject;
  /** The values hold no references. */
  literal?: boolean;
  /** The keys are the node's outputs, whose readers follow a rename. */
  areOutputs?: boolean;
  onChange: (values: JsonObject) => void;
}

/** An object, as one row for each key. */
export function ValueRows(props: ValueRowsProps): ReactNode {
  const { path, noun, values, literal, areOutputs, onChange } = props;
  const Name = areOutputs ? OutputNameInput : NameInput;
  const keys = Object.keys(values);
  return (
    <div className="flex flex-col gap-2">
      {keys.map((key, index) => (
        // By place, since the key changes with every letter typed into it.
        <ValueRow key={index} {...{ path, values, literal, onChange }} name={key}>
          <Name
            label={`Name of ${noun} ${index + 1}`}
            name={key}
            taken={keys}
            onRename={(name) => onChange(renameKey(values, key, name))}
          />
        </ValueRow>
      ))}
      <AddRow
        label={`Add ${noun}`}
        onAdd={() => onChange(withKey(values, freeName(noun, keys), ""))}
      />
    </div>
  );
}

interface ValueRowProps extends Omit<ValueRowsProps, "noun"> {
  name: string;
  /** What the labels of its controls call it, if not by its name. */
  label?: string;
  /** Shown below the value. */
  note?: ReactNode;
  /** Shows the name. */
  children: ReactNode;
}

/** One key of the object `values`. */
export function ValueRow(props: ValueRowProps): ReactNode {
  const { path, values, name, label = name, literal, note, onChange, children } = props;
  const change = (value: Json | undefined): void => onChange(withKey(values, name, value));
  return (
    <div data-row className="space-y-1.5 rounded-lg border bg-subtle p-2">
      <TypedValue
        path={`${path}.${name}`}
        name={label}
        literal={literal}
        value={values[name]}
        onChange={change}
        before={children}
        after={<RemoveRow label={`Remove ${label}`} onRemove={() => change(undefined)} />}
      />
      {note}
    </div>
  );
}
