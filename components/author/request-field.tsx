import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/textarea";
import { LONGEST_REQUEST } from "@/lib/features/author/wording";

interface RequestFieldProps {
  label: string;
  placeholder?: string;
  value: string;
  onValueChange: (value: string) => void;
}

export function RequestField({ label, onValueChange, ...textarea }: RequestFieldProps): ReactNode {
  return (
    <Field
      label={label}
      hint="The project’s default model drafts the change. Your draft stays as it is until you accept, and nothing is published."
    >
      <Textarea
        rows={4}
        maxLength={LONGEST_REQUEST}
        onChange={(event) => onValueChange(event.target.value)}
        {...textarea}
      />
    </Field>
  );
}
