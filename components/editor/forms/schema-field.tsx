import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import type { Json, JsonObject } from "@/lib/contract/json";
import { isFileField, propertiesOf } from "@/lib/workflow/input-schema";
import {
  fieldOf,
  isRequired,
  removeField,
  renameField,
  setField,
  setRequired,
} from "../document/schema-fields";
import { textOf, withKey } from "../document/values";
import { NameInput } from "../fields/name-input";
import { ParsedInput } from "../fields/parsed-input";
import { PathField } from "../fields/path-field";
import { optional, showPlain } from "../fields/readers";
import { RemoveRow } from "../fields/row-buttons";
import {
  ChoicesField,
  DescriptionInput,
  OtherKeywords,
  readerFor,
  takesChoices,
  TypeSelect,
} from "./schema-keywords";

const SHOWN_KEYWORDS = ["type", "description", "enum", "default"];

interface SchemaFieldProps {
  /** The path of the schema. */
  within: string;
  index: number;
  name: string;
  /** Of the object that has the field. */
  schema: JsonObject;
  onChange: (schema: JsonObject) => void;
}

export function SchemaField({
  within,
  index,
  name,
  schema,
  onChange,
}: SchemaFieldProps): ReactNode {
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
        <TypeSelect withFiles name={name} field={field} onChange={change} />
        <RemoveRow label={`Remove ${name}`} onRemove={() => onChange(removeField(schema, name))} />
      </div>
      <DescriptionInput
        name={name}
        placeholder="What to put here"
        field={field}
        onChange={change}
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
      {!isFileField(field) && (
        <Constraints path={`${within}.properties.${name}`} field={field} onChange={change} />
      )}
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
        {takesChoices(field) && (
          <ChoicesField path={`${path}.enum`} field={field} onChange={onChange} />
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
        <OtherKeywords keywords={others} />
      </div>
    </details>
  );
}
