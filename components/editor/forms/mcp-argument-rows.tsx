import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import {
  cutText,
  listOf,
  objectOf,
  own,
  textOf,
  type Json,
  type JsonObject,
} from "@/lib/core/json";
import {
  childSchema,
  defaultOf,
  propertiesOf,
  requiredFields,
  typesOf,
} from "@/lib/core/workflow/input-schema";
import { withKey } from "../document/values";
import { PickRow } from "../fields/row-buttons";
import { ValueRow } from "../fields/value-rows";

const BLANKS: Record<string, Json> = {
  number: 0,
  integer: 0,
  boolean: false,
  array: [],
  object: {},
};

/** The values that this tool takes too, and a blank for each further field that it requires. */
export function argumentsFor(schema: JsonObject, values: JsonObject): JsonObject {
  const required = requiredFields(schema).map((name) => [name, blankOf(schema, name)]);
  const kept = Object.entries(values).filter(([name]) => childSchema(schema, name));
  return Object.fromEntries([...required, ...kept]);
}

function blankOf(schema: JsonObject, name: string): Json {
  const field = childSchema(schema, name) ?? {};
  return defaultOf(field) ?? listOf(field.enum)[0] ?? own(BLANKS, textOf(typesOf(field)[0])) ?? "";
}

function hintOf(field: JsonObject): string {
  const choices = listOf(field.enum).map((it) => JSON.stringify(it));
  const oneOf = choices.length > 0 ? ` One of ${choices.join(", ")}.` : "";
  return cutText(textOf(field.description) + oneOf, 400).trim();
}

interface McpArgumentRowsProps {
  schema: JsonObject;
  values: JsonObject;
  onChange: (values: JsonObject) => void;
}

export function McpArgumentRows({ schema, values, onChange }: McpArgumentRowsProps): ReactNode {
  const required = requiredFields(schema);
  const absent = Object.entries(propertiesOf(schema))
    .filter(([name]) => !Object.hasOwn(values, name))
    .map(([name, field]) => ({
      value: name,
      label: name,
      note: required.includes(name) ? "required" : textOf(objectOf(field).description),
    }));
  return (
    <div className="flex flex-col gap-2">
      {Object.keys(values).map((name) => {
        const field = childSchema(schema, name);
        const note = (
          <p className="px-1 text-xs wrap-anywhere text-ink-muted empty:hidden">
            {hintOf(field ?? {})}
          </p>
        );
        return (
          <ValueRow key={name} path="config.arguments" {...{ values, name, note, onChange }}>
            <span className="flex h-8 min-w-0 flex-1 items-center gap-1.5 pl-1">
              <code className="truncate text-xs font-medium">{name}</code>
              {required.includes(name) && <span className="text-xs text-ink-faint">required</span>}
              {!field && <Badge tone="warning">unknown</Badge>}
            </span>
          </ValueRow>
        );
      })}
      <PickRow
        monospace

        label="Search arguments"
        groups={() => [{ options: absent }]}
        onPick={(name) => onChange(withKey(values, name, blankOf(schema, name)))}
        disabled={absent.length === 0}
      >
        Add argument
      </PickRow>
    </div>
  );
}
