import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import type { Json, JsonObject } from "@/lib/contract/json";
import { propertiesOf } from "@/lib/workflow/input-schema";
import {
  fieldOf,
  isRequired,
  removeField,
  renameField,
  setField,
  setFieldType,
  setRequired,
} from "../document/schema-fields";
import { listOf, textOf, withKey } from "../document/values";
import { NameInput } from "../fields/name-input";
import { ParsedInput } from "../fields/parsed-input";
import { PathField } from "../fields/path-field";
import { optional, readJson, readNumeric, type Reading, showPlain } from "../fields/readers";
import { RemoveRow } from "../fields/row-buttons";
import { optionsOf } from "./options";

const TYPES = optionsOf({
  string: "Text",
  number: "Number",
  integer: "Integer",
  boolean: "Boolean",
  array: "List",
  object: "Object",
});

const SHOWN_KEYWORDS = ["type", "description", "enum", "default"];

interface SchemaFieldProps {
  index: number;
  name: string;
  /** Of the object that has the field. */
  schema: JsonObject;
  onChange: (schema: JsonObject) => void;
}

export function SchemaField({ index, name, schema, onChange }: SchemaFieldProps): ReactNode {
  const field = fieldOf(schema, name);
  const change = (next: JsonObject): void => onChange(setField(schema, name, next));
  return (
    <div
      data-row
      role="group"
      aria-label={`Field ${name}`}
      className="flex flex-col gap-1.5 rounded-lg border bg-subtle p-2"
    >
      <div className="flex items-start gap-1.5">
        <NameInput
          label={`Name of field ${index + 1}`}
          name={name}
          taken={Object.keys(propertiesOf(schema))}
          onRename={(to) => onChange(renameField(schema, name, to))}
        />
        <Select
          aria-label={`Type of ${name}`}
          className="w-24 shrink-0"
          placeholder={[field.type ?? "Any"].flat().map(showPlain).join(" or ")}
          options={TYPES}
          value={textOf(field.type)}
          onValueChange={(type) => change(setFieldType(field, type))}
        />
        <RemoveRow label={`Remove ${name}`} onRemove={() => onChange(removeField(schema, name))} />
      </div>
      <Textarea
        aria-label={`Description of ${name}`}
        placeholder="What to put here"
        rows={1}
        className="min-h-8 resize-none py-1.25"
        value={textOf(field.description)}
        onChange={({ target }) => change(withKey(field, "description", target.value || undefined))}
      />
      <Field
        inline
        label={<span className="text-xs font-normal">Required</span>}
        className="relative mt-0.5 w-24 pl-0.5"
      >
        <Checkbox
          checked={isRequired(schema, name)}
          onCheckedChange={(checked) => onChange(setRequired(schema, name, checked))}
        />
      </Field>
      <Constraints
        path={`config.input_schema.properties.${name}`}
        field={field}
        onChange={change}
      />
    </div>
  );
}

interface ConstraintsProps {
  path: string;
  field: JsonObject;
  onChange: (field: JsonObject) => void;
}

function Constraints({ path, field, onChange }: ConstraintsProps): ReactNode {
  const type = textOf(field.type);
  const read = readerFor(type);
  const others = Object.keys(field).filter((keyword) => !SHOWN_KEYWORDS.includes(keyword));
  const inUse = [field.enum && "choices", field.default !== undefined && "default", ...others];
  return (
    <details className="group/field -mt-6.5">
      <summary className="ml-auto flex h-5 w-fit max-w-52 list-none items-center gap-0.5 rounded-sm text-xs text-ink-muted hover:text-ink">
        <span className="truncate first-letter:uppercase">
          {inUse.filter(Boolean).join(", ") || "More"}
        </span>
        <ChevronRight aria-hidden className="size-3.5 group-open/field:rotate-90" />
      </summary>
      <div key={type} className="mt-2 flex flex-col gap-2.5 border-t pt-2">
        {["string", "number", "integer"].includes(type) && (
          <PathField
            path={`${path}.enum`}
            label="Choices"
            hint="One on each line. Empty allows any value."
          >
            <ParsedInput<Json | undefined>
              multiline
              className="min-h-12"
              path={`${path}.enum`}
              value={field.enum}
              onChange={(choices) => onChange(withKey(field, "enum", choices))}
              show={(choices) => listOf(choices).map(showPlain).join("\n")}
              read={optional((text) => readLines(text, read))}
            />
          </PathField>
        )}
        <PathField
          path={`${path}.default`}
          label="Default"
          hint="A field with a default may always be left out."
        >
          <ParsedInput<Json | undefined>
            path={`${path}.default`}
            placeholder={type === "boolean" ? "true or false" : undefined}
            value={field.default}
            onChange={(value) => onChange(withKey(field, "default", value))}
            show={type === "string" ? showPlain : (value) => JSON.stringify(value) ?? ""}
            read={optional(read)}
          />
        </PathField>
        {others.length > 0 && (
          <p className="text-xs wrap-anywhere text-ink-faint">
            It also has {others.join(", ")}. Switch to JSON to edit that.
          </p>
        )}
      </div>
    </details>
  );
}

function readerFor(type: string): (text: string) => Reading<Json> {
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
