"use client";

import { type ReactNode, useTransition } from "react";
import { Button } from "./button";
import { Dialog, DialogCancel, DialogFooter } from "./dialog";

interface ConfirmProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  title: ReactNode;
  description: ReactNode;
  confirmLabel: string;
  variant?: "danger" | "primary";
  /** The dialog closes when this is done. It reports its own failures. */
  onConfirm: () => unknown;
  confirmDisabled?: boolean;
  children?: ReactNode;
}

export function Confirm({
  confirmLabel,
  variant = "danger",
  onConfirm,
  confirmDisabled,
  children,
  ...dialog
}: ConfirmProps): ReactNode {
  const [pending, startTransition] = useTransition();

  function confirm(): void {
    startTransition(async () => {
      await onConfirm();
      dialog.onOpenChange(false);
    });
  }

  return (
    <Dialog role="alertdialog" {...dialog}>
      {children}
      <DialogFooter>
        <DialogCancel />
        <Button variant={variant} loading={pending} disabled={confirmDisabled} onClick={confirm}>
          {confirmLabel}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
