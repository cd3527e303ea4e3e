import type { ReactNode } from "react";
import { optionsOf } from "./options";
import { type JsonObject, own } from "@/lib/core/json";
import { mainTypeOf } from "../document/schema-fields";
import type { Form } from "../fields/form";
import { TextField, ChoiceField, ParsedField } from "../fields/form-fields";
import { readNumeric, type Reading, showPlain } from "../fields/readers";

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
  return Object.entries(own(BOUNDS, mainTypeOf(field)) ?? {});
}

/** The keywords that `SchemaLimits` has a control for. */
export function limitKeywords(field: JsonObject): string[] {
  const ofText = mainTypeOf(field) === "string" ? ["format", "pattern"] : [];
  return [...boundsOf(field).map(([keyword]) => keyword), ...ofText];
}

export function SchemaLimits(form: Form): ReactNode {
  const field = form.config;
  const bounds = boundsOf(field);
  if (bounds.length === 0) return null;
  return (
    <div className="grid grid-cols-2 gap-x-2 gap-y-2.5">
      {bounds.map(([keyword, label]) => (
        <ParsedField
          key={keyword}
          form={form}
          name={keyword}
          label={label}
          read={keyword in RANGE ? readNumeric : readCount}
        />
      ))}
      {mainTypeOf(field) === "string" && (
        <>
          <ChoiceField
            form={form}
            name="format"
            label="Format"
            options={FORMATS}
            placeholder={showPlain(field.format)}
          />
          <TextField code form={form} name="pattern" label="Pattern" placeholder="^[A-Z]+$" />
        </>
      )}
    </div>
  );
}

function readCount(text: string): Reading<number> {
  return /^\d+$/.test(text.trim()) ? readNumeric(text) : { fault: "Write a whole number." };
}
