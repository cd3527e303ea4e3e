"use client";

import { createContext, type ReactNode, use, useId } from "react";
import { cn } from "./cn";

interface ControlAttributes {
  id?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
  "aria-required"?: true;
}

const FieldContext = createContext<ControlAttributes>({});

/** What ties a control to the label, hint and error of the `Field` around it. */
export function useFieldControl(): ControlAttributes {
  return use(FieldContext);
}

export interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  required?: boolean;
  /** Sits at the far end of the label's line. */
  action?: ReactNode;
  /** Puts the control beside the label: for a switch or a checkbox. */
  inline?: boolean;
  className?: string;
  /** One control. Input, Textarea, Select, Switch and Checkbox connect themselves. */
  children: ReactNode;
}

export function Field(props: FieldProps): ReactNode {
  const { label, hint, error, required, action, inline, className, children } = props;
  const id = useId();
  const descriptions = [error && `${id}-error`, hint && `${id}-hint`].filter(Boolean);
  const control: ControlAttributes = {
    id,
    "aria-describedby": descriptions.join(" ") || undefined,
    "aria-invalid": error ? true : undefined,
    "aria-required": required || undefined,
  };
  return (
    <FieldContext value={control}>
      <div className={cn("flex min-w-0 flex-col gap-1.5", className)}>
        <div className="flex min-h-5 items-center gap-2">
          {inline && children}
          <span className="min-w-0 flex-1 font-medium wrap-anywhere">
            <label htmlFor={id}>{label}</label>
            {required && <RequiredMark />}
          </span>
          {action}
        </div>
        {!inline && children}
        {error && <FieldError id={`${id}-error`}>{error}</FieldError>}
        {hint && (
          <p id={`${id}-hint`} className="text-xs wrap-anywhere text-ink-faint">
            {hint}
          </p>
        )}
      </div>
    </FieldContext>
  );
}

export function RequiredMark(): ReactNode {
  return (
    <span aria-hidden title="Required" className="ml-0.5 text-danger">
      *
    </span>
  );
}

export function FieldError({ id, children }: { id?: string; children: ReactNode }): ReactNode {
  return (
    <p id={id} role="alert" className="text-xs wrap-anywhere text-danger">
      {children}
    </p>
  );
}
