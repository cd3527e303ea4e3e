"use client";

import { type ReactNode, type SubmitEvent, useTransition } from "react";
import { Button } from "./button";
import { Dialog, DialogCancel, DialogFooter } from "./dialog";

interface ConfirmProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  title: ReactNode;
  description: ReactNode;
  size?: "sm" | "md";
  confirmLabel: string;
  cancelLabel?: string;
  variant?: "danger" | "primary";
  /** The dialog closes when this is done. It reports its own failures. */
  onConfirm: () => unknown;
  confirmDisabled?: boolean;
  children?: ReactNode;
}

export function Confirm({
  confirmLabel,
  cancelLabel,
  variant = "danger",
  onConfirm,
  confirmDisabled,
  children,
  ...dialog
}: ConfirmProps): ReactNode {
  const [pending, startTransition] = useTransition();

  function confirm(event: SubmitEvent): void {
    event.preventDefault();
    // React would hand it on, through the portal, to a form around the dialog.
    event.stopPropagation();
    startTransition(async () => {
      await onConfirm();
      dialog.onOpenChange(false);
    });
  }

  return (
    <Dialog role="alertdialog" {...dialog}>
      <form onSubmit={confirm}>
        {children}
        <DialogFooter>
          <DialogCancel>{cancelLabel}</DialogCancel>
          <Button variant={variant} loading={pending} disabled={confirmDisabled} type="submit">
            {confirmLabel}
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
