import type { ComponentProps, ReactNode } from "react";
import { InputField } from "@/components/ui/input";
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
  ...input
}: ConnectionTextFieldProps): ReactNode {
  return (
    <InputField
      label={CONNECTION_LABELS[field]}
      error={state.errors[field]}
      spellCheck={false}
      value={state.values[field]}
      onValueChange={(text) => state.change({ [field]: text })}
      {...input}
    />
  );
}
