import type { ReactNode } from "react";
import { CodeInput } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { objectOf, textOf, type JsonObject } from "@/lib/core/json";
import { isFileField, propertiesOf } from "@/lib/core/workflow/input-schema";
import { inputSchemaOf } from "@/lib/nodes/start/kind";
import { into } from "@/lib/core/workflow/reference";
import { unlessEmpty, withKey } from "../document/values";
import { FieldGroup, FieldRows } from "../fields/path-field";
import { PickRow, RemoveRow } from "../fields/row-buttons";
import { Section } from "../fields/section";
import type { NodeFormProps } from "./node-form";

const ATTRIBUTES = "user.attributes";

const SOURCES = [
  { value: "user.id", label: "Their id" },
  { value: "user.name", label: "Their name" },
  { value: "user.email", label: "Their email" },
  { value: ATTRIBUTES, label: "An attribute" },
];

export function BindingsSection({ config, set }: NodeFormProps): ReactNode {
  const bindings = objectOf(config.bindings);
  const options = Object.entries(propertiesOf(inputSchemaOf(config)))
    .filter(([name, field]) => !Object.hasOwn(bindings, name) && !isFileField(objectOf(field)))
    .map(([name]) => ({ value: name, label: name }));

  function bind(name: string, source: string | undefined): void {
    const next: JsonObject = withKey(bindings, name, source);
    set("bindings", unlessEmpty(next));
  }

  return (
    <Section>
      <FieldGroup
        path="config.bindings"
        label="From the caller's identity"
        hint="No form or model is offered these fields, and nobody can send them. A caller who lacks the value is refused, unless it has a fallback."
      >
        {Object.entries(bindings).map(([name, source]) => (
          <Binding
            key={name}
            name={name}
            source={textOf(source)}
            onChange={(it) => bind(name, it)}
          />
        ))}
        <PickRow
          monospace

          label="Search fields"
          groups={() => [{ options }]}
          onPick={(name) => bind(name, into(ATTRIBUTES, name))}
          disabled={options.length === 0}
        >
          Bind a field
        </PickRow>
      </FieldGroup>
    </Section>
  );
}

interface BindingProps {
  name: string;
  source: string;
  onChange: (source: string | undefined) => void;
}

function Binding({ name, source, onChange }: BindingProps): ReactNode {
  const [, first = "", fallback = ""] = /^(.*?)(?: ?\?\? ?(.*))?$/s.exec(source) ?? [];
  const isAttribute = first.startsWith(ATTRIBUTES);
  const change = (part: string, otherwise = fallback): void =>
    onChange(otherwise ? `${part} ?? ${otherwise}` : part);
  return (
    <div
      data-row
      role="group"
      aria-label={`Binding of ${name}`}
      className="rounded-lg border bg-subtle p-2"
    >
      <FieldRows path={`config.bindings.${name}`}>
        <div className="flex items-center gap-1.5">
          <span className="min-w-0 flex-1 truncate pl-0.5 font-mono text-xs font-medium">
            {name}
          </span>
          <Select
            aria-label={`Source of ${name}`}
            className="w-32 shrink-0"
            options={SOURCES}
            value={isAttribute ? ATTRIBUTES : first}
            onValueChange={(it) => change(it === ATTRIBUTES ? into(ATTRIBUTES, name) : it)}
          />
          <RemoveRow label={`Unbind ${name}`} onRemove={() => onChange(undefined)} />
        </div>
        {isAttribute && (
          <CodeInput
            aria-label={`Attribute for ${name}`}
            value={first.slice(ATTRIBUTES.length).replace(/^\./, "")}
            onChange={({ target: { value } }) =>
              change(ATTRIBUTES + (value.startsWith("[") ? value : `.${value}`))
            }
          />
        )}
        <CodeInput
          aria-label={`Fallback for ${name}`}
          placeholder={'Fallback, such as "guest"'}
          value={fallback}
          onChange={({ target: { value } }) => change(first, value)}
        />
      </FieldRows>
    </div>
  );
}
