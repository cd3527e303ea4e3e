import { ArrowDown, ArrowUp } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { flushSync } from "react-dom";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import type { JsonObject } from "@/lib/core/json";
import { propertiesOf } from "@/lib/core/workflow/input-schema";
import type { Key } from "@/lib/core/workflow/reference";
import {
  fieldOf,
  isRequired,
  moveField,
  removeField,
  setField,
  setRequired,
} from "../document/schema-fields";
import { OutputNameInput } from "../fields/name-input";
import { RemoveRow } from "../fields/row-buttons";
import { Constraints } from "./schema-constraints";
import { DescriptionInput, TypeSelect } from "./schema-keywords";

const MOVES = [
  { by: -1, word: "up", Icon: ArrowUp },
  { by: 1, word: "down", Icon: ArrowDown },
];

interface SchemaFieldProps {
  path: string;
  within: Key[];
  index: number;
  name: string;
  /** Of the object that has the field. */
  schema: JsonObject;
  onChange: (schema: JsonObject) => void;
  /** The builder of what is inside an object or a list. */
  children: ReactNode;
}

export function SchemaField(props: SchemaFieldProps): ReactNode {
  const { path, within, index, name, schema, onChange, children } = props;
  const field = fieldOf(schema, name);
  const names = Object.keys(propertiesOf(schema));
  const change = (next: JsonObject): void => onChange(setField(schema, name, next));

  /** Rows stay where they are and swap their fields, so the focus has to follow. */
  function move({ currentTarget }: MouseEvent<HTMLElement>, by: number): void {
    const row = currentTarget.closest("[data-row]");
    const arrival = by < 0 ? row?.previousElementSibling : row?.nextElementSibling;
    flushSync(() => onChange(moveField(schema, name, by)));
    const buttons = arrival
      ?.querySelector("[data-moves]")
      ?.querySelectorAll<HTMLElement>("button:enabled");
    buttons?.[by < 0 ? 0 : buttons.length - 1]?.focus();
  }

  return (
    <div
      data-row
      data-path={path}
      role="group"
      aria-label={`Field ${name}`}
      className="flex flex-col gap-1.5 rounded-lg border bg-subtle p-2 in-data-row:rounded-none in-data-row:border-x-0 in-data-row:border-t-0 in-data-row:px-0 in-data-row:pt-0"
    >
      <div className="flex items-start gap-1.5">
        <OutputNameInput
          label={`Name of field ${index + 1}`}
          name={name}
          taken={names}
          within={within}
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
      <div className="relative flex h-6 w-fit items-center gap-2 pl-0.5">
        <Field inline label={<span className="text-xs font-normal">Required</span>}>
          <Checkbox
            checked={isRequired(schema, name)}
            onCheckedChange={(checked) => onChange(setRequired(schema, name, checked))}
          />
        </Field>
        <div data-moves hidden={names.length < 2} className="flex">
          {MOVES.map(({ by, word, Icon }) => (
            <IconButton
              key={word}
              size="sm"
              label={`Move ${name} ${word}`}
              disabled={names[index + by] === undefined}
              className="size-6"
              onClick={(event) => move(event, by)}
            >
              <Icon />
            </IconButton>
          ))}
        </div>
      </div>
      <Constraints path={path} field={field} onChange={change} />
      {children}
    </div>
  );
}
