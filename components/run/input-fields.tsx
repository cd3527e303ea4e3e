"use client";

import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { withLabel } from "@/components/form-errors";
import { Button } from "@/components/ui/button";
import { Field, FieldError, RequiredMark } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { own, objectOf } from "@/lib/core/json";
import { type ControlProps, InputControl } from "./input-control";
import {
  asDraftObject,
  childPath,
  type Draft,
  initialDraft,
  kindOf,
  labelOf,
  propertiesOf,
} from "./input-draft";

interface FieldsProps extends Pick<ControlProps, "schema" | "draft" | "onChange"> {
  path: string;
  /** Messages by path. */
  errors: ReadonlyMap<string, string>;
}

interface InputFieldProps extends FieldsProps, ControlProps {
  label: string;
  action?: ReactNode;
}

/** A field for each property of an object schema. */
export function InputFields({ schema, draft, onChange, path, errors }: FieldsProps): ReactNode {
  const drafts = asDraftObject(draft);
  return propertiesOf(schema).map((property) => (
    <InputField
      key={property.name}
      {...property}
      label={labelOf(property)}
      path={childPath(path, property.name)}
      errors={errors}
      draft={own(drafts, property.name)}
      onChange={(next) => onChange({ ...drafts, [property.name]: next })}
    />
  ));
}

function InputField(props: InputFieldProps): ReactNode {
  const { schema, label, required, action } = props;
  const kind = kindOf(schema);
  const hint = typeof schema.description === "string" ? schema.description : undefined;
  const error = withLabel(props.errors.get(props.path), props.path, label);
  if (kind !== "object" && kind !== "list") {
    const inline = kind === "boolean";
    return (
      <Field
        label={label}
        hint={hint}
        error={error}
        required={required && !inline}
        inline={inline}
        action={action}
      >
        <InputControl {...props} />
      </Field>
    );
  }
  return (
    <div role="group" aria-label={label} className="flex min-w-0 flex-col gap-1.5">
      <div className="flex items-center justify-between gap-2 font-medium">
        <span>
          {label}
          {required && <RequiredMark />}
        </span>
        {action}
      </div>
      {hint && <p className="text-xs text-ink-faint">{hint}</p>}
      <div className="flex flex-col gap-3 border-l-2 py-1 pl-3">
        {kind === "object" ? <InputFields {...props} /> : <ListItems {...props} />}
      </div>
      {error && <FieldError>{error}</FieldError>}
    </div>
  );
}

function ListItems({ schema, label, draft, onChange, path, errors }: InputFieldProps): ReactNode {
  const items: Draft[] = Array.isArray(draft) ? draft : [];
  const itemSchema = objectOf(schema.items);

  function remove(index: number): void {
    onChange(items.length > 1 ? items.toSpliced(index, 1) : undefined);
  }

  return (
    <>
      {items.map((item, index) => (
        <InputField
          key={index}
          name=""
          required
          schema={itemSchema}
          label={`${label} ${index + 1}`}
          path={childPath(path, index)}
          errors={errors}
          draft={item}
          onChange={(next) => onChange(items.with(index, next))}
          action={
            <IconButton
              label={`Remove ${label} ${index + 1}`}
              size="sm"
              className="-my-1"
              onClick={() => remove(index)}
            >
              <X />
            </IconButton>
          }
        />
      ))}
      <Button
        size="sm"
        className="self-start"
        aria-label={`Add to ${label}`}
        disabled={items.length >= Number(schema.maxItems ?? Infinity)}
        onClick={() => onChange([...items, initialDraft(itemSchema)])}
      >
        <Plus />
        Add
      </Button>
    </>
  );
}
