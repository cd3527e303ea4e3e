"use client";

import type { ComponentProps, ReactNode, SubmitEvent } from "react";
import { useFocusOnProblem } from "@/components/use-focus-on-problem";
import { Button } from "./button";
import { Callout } from "./callout";
import { DialogCancel, DialogFooter } from "./dialog";

interface DialogFormProps extends Omit<ComponentProps<"form">, "onSubmit"> {
  submitLabel: string;
  onSubmit: (form: HTMLFormElement) => void;
  pending?: boolean;
  /** The refusal that belongs to no field. */
  error?: string | null;
  /** Each field shows its own. When they change, the first invalid field gets the focus. */
  fieldErrors?: Record<string, string | undefined>;
  /** A further button, at the start of the footer. */
  aside?: ReactNode;
}

/** The fields of a dialog, its refusal and its buttons. */
export function DialogForm(props: DialogFormProps): ReactNode {
  const { submitLabel, onSubmit, pending, error, fieldErrors, aside, children, ...form } = props;
  const ref = useFocusOnProblem(Object.values(fieldErrors ?? {}).join(""));

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (!pending) onSubmit(event.currentTarget);
  }

  return (
    <form ref={ref} noValidate onSubmit={submit} className="flex flex-col gap-4" {...form}>
      {children}
      {error && <Callout tone="danger">{error}</Callout>}
      <DialogFooter className="mt-0 flex-wrap">
        {aside}
        <DialogCancel />
        <Button type="submit" variant="primary" loading={pending}>
          {submitLabel}
        </Button>
      </DialogFooter>
    </form>
  );
}
