import type { ComponentProps, ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import {
  CONNECTION_LABELS,
  type ConnectionField,
  type ConnectionValues,
  type TextField,
} from "./connection-values";

export interface ConnectionFormState {
  values: ConnectionValues;
  errors: Partial<Record<ConnectionField, string>>;
  change: (changes: Partial<ConnectionValues>) => void;
}

interface ConnectionTextFieldProps extends ComponentProps<"input"> {
  state: ConnectionFormState;
  field: TextField;
  hint?: ReactNode;
  action?: ReactNode;
}

export function ConnectionTextField({
  state,
  field,
  hint,
  action,
  required,
  ...input
}: ConnectionTextFieldProps): ReactNode {
  return (
    <Field
      label={CONNECTION_LABELS[field]}
      hint={hint}
      error={state.errors[field]}
      required={required}
      action={action}
    >
      <Input
        autoComplete="off"
        spellCheck={false}
        value={state.values[field]}
        onChange={(event) => state.change({ [field]: event.target.value })}
        {...input}
      />
    </Field>
  );
}
