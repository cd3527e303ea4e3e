import type { ReactNode } from "react";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import { listOf, textOf, type Json, type JsonObject } from "@/lib/core/json";
import { mainTypeOf, setFieldType } from "../document/schema-fields";
import { withKey } from "../document/values";
import type { Form } from "../fields/form";
import { ParsedField } from "../fields/form-fields";
import { readJson, readNumeric, type Reading, showPlain } from "../fields/readers";
import { optionsOf } from "./options";

// The controls for the keywords of one field of a JSON Schema. Each keeps the other keywords.

const JSON_TYPES = {
  string: "Text",
  number: "Number",
  integer: "Integer",
  boolean: "Boolean",
  array: "List",
  object: "Object",
};

const TYPES = optionsOf(JSON_TYPES);
const INPUT_TYPES = optionsOf({ ...JSON_TYPES, file: "File", image: "Image" });

interface KeywordProps {
  field: JsonObject;
  onChange: (field: JsonObject) => void;
}

export function TypeSelect(props: KeywordProps & { name: string; withFiles?: boolean }): ReactNode {
  const { name, withFiles, field, onChange } = props;
  return (
    <Select
      aria-label={`Type of ${name}`}
      className="w-24 shrink-0"
      placeholder={[field.type ?? "Any"].flat().map(showPlain).join(" or ")}
      options={withFiles ? INPUT_TYPES : TYPES}
      value={textOf(field.type)}
      onValueChange={(type) => onChange(setFieldType(field, type))}
    />
  );
}

export function DescriptionInput(
  props: KeywordProps & { name: string; placeholder: string },
): ReactNode {
  const { name, placeholder, field, onChange } = props;
  return (
    <Textarea
      aria-label={`Description of ${name}`}
      placeholder={placeholder}
      rows={1}
      className="min-h-8 resize-none py-1.25"
      value={textOf(field.description)}
      onChange={({ target }) => onChange(withKey(field, "description", target.value || undefined))}
    />
  );
}

export function takesChoices(field: JsonObject): boolean {
  return ["string", "number", "integer"].includes(mainTypeOf(field));
}

export function ChoicesField(form: Form): ReactNode {
  return (
    <ParsedField
      multiline
      form={form}
      name="enum"
      label="Choices"
      hint="One on each line. Empty allows any value."
      className="min-h-12"
      show={(choices) => listOf(choices).map(showPlain).join("\n")}
      read={(text) => readLines(text, readerFor(mainTypeOf(form.config)))}
    />
  );
}

export function OtherKeywords({ keywords }: { keywords: string[] }): ReactNode {
  if (keywords.length === 0) return null;
  return (
    <p className="text-xs wrap-anywhere text-ink-faint">
      It also has {keywords.join(", ")}. Switch to JSON to edit that.
    </p>
  );
}

export function readerFor(type: string): (text: string) => Reading<Json> {
  if (type === "string") return (value) => ({ value });
  if (type === "number" || type === "integer") return readNumeric;
  if (type !== "boolean") return readJson;
  return (text) =>
    /^(true|false)$/.test(text) ? { value: text === "true" } : { fault: "Write true or false." };
}

function readLines(text: string, read: (line: string) => Reading<Json>): Reading<Json> {
  const values = new Set<Json>();
  for (const line of text.split("\n").filter((it) => it.trim() !== "")) {
    const reading = read(line.trim());
    if ("fault" in reading) return { fault: `"${line}": ${reading.fault}` };
    values.add(reading.value);
  }
  return { value: [...values] };
}
