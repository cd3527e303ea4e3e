import type { ReactNode } from "react";
import type { JsonObject } from "@/lib/core/json";
import { propertiesOf } from "@/lib/core/workflow/input-schema";
import type { Key } from "@/lib/core/workflow/reference";
import { fieldOf, itemsOf, mainTypeOf, setField, setRequired } from "../document/schema-fields";
import { freeName } from "../document/values";
import { FieldGroup } from "../fields/path-field";
import { AddRow } from "../fields/row-buttons";
import { Constraints } from "./schema-constraints";
import { SchemaField } from "./schema-field";
import { TypeSelect } from "./schema-keywords";

const INSIDE_STYLE = "mt-1 flex flex-col gap-1.5 border-l-2 border-line-strong pl-2";

interface SchemaProps {
  path: string;
  /** Where its value is in the node's output. */
  within: Key[];
  schema: JsonObject;
  onChange: (schema: JsonObject) => void;
}

/** Builds the schema of a form that a person fills in. */
export function SchemaFields(props: SchemaProps & { label: string; hint: string }): ReactNode {
  const { label, hint, ...schema } = props;
  return (
    <FieldGroup path={schema.path} label={label} hint={hint}>
      <Properties {...schema} addLabel="Add field" />
    </FieldGroup>
  );
}

function Properties({
  path,
  within,
  schema,
  onChange,
  addLabel,
}: SchemaProps & { addLabel: string }): ReactNode {
  const names = Object.keys(propertiesOf(schema));

  function add(): void {
    const name = freeName("field", names);
    onChange(setRequired(setField(schema, name, { type: "string" }), name, true));
  }

  return (
    <>
      {names.map((name, index) => (
        <SchemaField
          key={index}
          path={`${path}.properties.${name}`}
          within={within}
          index={index}
          name={name}
          schema={schema}
          onChange={onChange}
        >
          <Inside
            path={`${path}.properties.${name}`}
            within={[...within, name]}
            name={name}
            schema={fieldOf(schema, name)}
            onChange={(field) => onChange(setField(schema, name, field))}
          />
        </SchemaField>
      ))}
      <AddRow label={addLabel} onAdd={add} />
    </>
  );
}

/** The fields of an object, or the items of a list. */
function Inside({ name, ...props }: SchemaProps & { name: string }): ReactNode {
  const { path, within, schema, onChange } = props;
  if (mainTypeOf(schema) === "object") {
    return (
      <div className={INSIDE_STYLE}>
        <Properties {...props} addLabel={`Add to ${name}`} />
      </div>
    );
  }
  const field = itemsOf(schema);
  if (!field) return null;
  const items = {
    path: `${path}.items`,
    onChange: (next: JsonObject) => onChange({ ...schema, items: next }),
  };
  return (
    <div role="group" aria-label={`Items of ${name}`} className={INSIDE_STYLE}>
      <div className="relative flex w-fit items-center gap-2 text-xs">
        Each is
        <TypeSelect withFiles name={`each of ${name}`} field={field} onChange={items.onChange} />
      </div>
      <Constraints isItem field={field} {...items} />
      <Inside within={[...within, 0]} name={`each of ${name}`} schema={field} {...items} />
    </div>
  );
}
