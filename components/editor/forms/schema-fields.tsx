import type { ReactNode } from "react";
import type { JsonObject } from "@/lib/contract/json";
import { propertiesOf } from "@/lib/workflow/input-schema";
import { setField, setRequired } from "../document/schema-fields";
import { freeName } from "../document/values";
import { FieldGroup } from "../fields/path-field";
import { AddRow } from "../fields/row-buttons";
import { SchemaField } from "./schema-field";

interface SchemaFieldsProps {
  path: string;
  label: string;
  hint: string;
  schema: JsonObject;
  onChange: (schema: JsonObject) => void;
}

/** Builds the schema of a form that a person fills in. */
export function SchemaFields({ schema, onChange, ...group }: SchemaFieldsProps): ReactNode {
  const names = Object.keys(propertiesOf(schema));

  function add(): void {
    const name = freeName("field", names);
    onChange(setRequired(setField(schema, name, { type: "string" }), name, true));
  }

  return (
    <FieldGroup {...group}>
      {names.map((name, index) => (
        <SchemaField
          key={index}
          within={group.path}
          index={index}
          name={name}
          schema={schema}
          onChange={onChange}
        />
      ))}
      <AddRow label="Add field" onAdd={add} />
    </FieldGroup>
  );
}
