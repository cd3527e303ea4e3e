import { type ReactNode, useId } from "react";
import { FieldError } from "@/components/ui/field";
import { renameKey, objectOf, textOf, type JsonObject } from "@/lib/core/json";
import { freeName, unlessEmpty, withKey } from "../document/values";
import { useEditor } from "../editor-context";
import { useFieldError } from "../fields/field-scope";
import { NameInput } from "../fields/name-input";
import { FieldRows } from "../fields/path-field";
import { ReferenceInput } from "../fields/reference-input";
import { AddRow, RemoveRow } from "../fields/row-buttons";
import { FoldedSection } from "../fields/section";
import type { NodeFormProps } from "./node-form";

const PATH = "config.input_fields";
const NO_SOURCE = "It has no source. Pick a Start field, or an output of a node before this one.";

export function InputsSection({ config, set }: NodeFormProps): ReactNode {
  const { autosave } = useEditor();
  const fields = objectOf(config.input_fields);
  const names = Object.keys(fields);

  function change(next: JsonObject): void {
    set("input_fields", unlessEmpty(next));
    autosave.hurry();
  }

  return (
    <FoldedSection
      title="Inputs"
      summary={names.join(", ") || "Reads previous"}
      startsOpen={names.length > 0}
    >
      <FieldRows path={PATH}>
        <p className="text-xs text-ink-faint">
          {names.length > 0
            ? "The model gets only these, as one JSON object, in place of "
            : "With none declared, it reads the output of the node before it: "}
          <code className="font-mono text-ink-muted">previous</code>.
        </p>
        {names.map((name, index) => (
          <InputRow key={index} index={index} name={name} fields={fields} onChange={change} />
        ))}
        <AddRow
          label="Add input"
          onAdd={() => change(withKey(fields, freeName("input", names), { source: "" }))}
        />
      </FieldRows>
    </FoldedSection>
  );
}

interface InputRowProps {
  index: number;
  name: string;
  fields: JsonObject;
  onChange: (fields: JsonObject) => void;
}

function InputRow({ index, name, fields, onChange }: InputRowProps): ReactNode {
  const path = `${PATH}.${name}`;
  const field = objectOf(fields[name]);
  const source = textOf(field.source);
  const errorId = useId();
  // Whether there is a source is known here, so that rule never lags behind a save.
  const saved = useFieldError(path, { except: "source_missing" });
  const error = source.trim() === "" ? NO_SOURCE : saved;
  return (
    <div data-row className="flex flex-col gap-1.5 rounded-lg border bg-subtle p-2">
      <div className="flex items-start gap-1.5">
        <NameInput
          label={`Name of input ${index + 1}`}
          name={name}
          taken={Object.keys(fields)}
          onRename={(to) => onChange(renameKey(fields, name, to))}
        />
        <RemoveRow
          label={`Remove input ${name}`}
          onRemove={() => onChange(withKey(fields, name, undefined))}
        />
      </div>
      <div data-path={path} className="grid grid-cols-[auto_1fr] gap-x-2 gap-y-1">
        <span aria-hidden className="pl-0.5 text-xs/8 text-ink-faint">
          from
        </span>
        <ReferenceInput
          bare
          sourcesOnly
          aria-label={`Source of ${name}`}
          aria-invalid={Boolean(error)}
          aria-describedby={error && errorId}
          placeholder="Pick or type its source"
          value={source}
          onChange={(next) => onChange(withKey(fields, name, { ...field, source: next }))}
        />
        {error && (
          <div className="col-span-2">
            <FieldError id={errorId}>{error}</FieldError>
          </div>
        )}
      </div>
    </div>
  );
}
