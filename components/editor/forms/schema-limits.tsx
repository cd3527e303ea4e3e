import type { ReactNode } from "react";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { textOf, type Json, type JsonObject } from "@/lib/core/json";
import { mainTypeOf } from "../document/schema-fields";
import { withKey } from "../document/values";
import { ParsedInput } from "../fields/parsed-input";
import { PathField } from "../fields/path-field";
import { optional, readNumeric, type Reading, showPlain } from "../fields/readers";
import { optionsOf } from "./options";

const RANGE = { minimum: "Least", maximum: "Most" };

const BOUNDS: Record<string, Record<string, string>> = {
  string: { minLength: "Fewest characters", maxLength: "Most characters" },
  number: RANGE,
  integer: RANGE,
  array: { minItems: "Fewest items", maxItems: "Most items" },
};

const FORMATS = optionsOf({
  "": "Any text",
  email: "Email address",
  date: "Date",
  "date-time": "Date and time",
  time: "Time",
  uri: "URL",
  uuid: "UUID",
});

function boundsOf(field: JsonObject): [keyword: string, label: string][] {
  const type = mainTypeOf(field);
  return Object.hasOwn(BOUNDS, type) ? Object.entries(BOUNDS[type] ?? {}) : [];
}

/** The keywords that `SchemaLimits` has a control for. */
export function limitKeywords(field: JsonObject): string[] {
  const ofText = mainTypeOf(field) === "string" ? ["format", "pattern"] : [];
  return [...boundsOf(field).map(([keyword]) => keyword), ...ofText];
}

interface SchemaLimitsProps {
  path: string;
  field: JsonObject;
  onChange: (field: JsonObject) => void;
}

export function SchemaLimits({ path, field, onChange }: SchemaLimitsProps): ReactNode {
  const set = (keyword: string, value: Json | undefined): void =>
    onChange(withKey(field, keyword, value));
  const bounds = boundsOf(field);
  if (bounds.length === 0) return null;
  return (
    <div className="grid grid-cols-2 gap-x-2 gap-y-2.5">
      {bounds.map(([keyword, label]) => (
        <PathField key={keyword} path={`${path}.${keyword}`} label={label}>
          <ParsedInput<Json | undefined>
            path={`${path}.${keyword}`}
            value={field[keyword]}
            onChange={(value) => set(keyword, value)}
            show={showPlain}
            read={optional(keyword in RANGE ? readNumeric : readCount)}
          />
        </PathField>
      ))}
      {mainTypeOf(field) === "string" && (
        <>
          <PathField path={`${path}.format`} label="Format">
            <Select
              options={FORMATS}
              placeholder={showPlain(field.format)}
              value={textOf(field.format)}
              onValueChange={(format) => set("format", format || undefined)}
            />
          </PathField>
          <PathField path={`${path}.pattern`} label="Pattern">
            <Input
              autoComplete="off"
              spellCheck={false}
              className="font-mono text-xs"
              placeholder="^[A-Z]+$"
              value={textOf(field.pattern)}
              onChange={({ target }) => set("pattern", target.value || undefined)}
            />
          </PathField>
        </>
      )}
    </div>
  );
}

function readCount(text: string): Reading<number> {
  return /^\d+$/.test(text.trim()) ? readNumeric(text) : { fault: "Write a whole number." };
}
