"use client";

import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";
import { useReturnFocus } from "./use-return-focus";

const WIDTHS = { sm: "max-w-md", md: "max-w-xl", lg: "max-w-3xl", xl: "max-w-6xl" };

interface DialogProps {
  /** The button that opens it. Without one, `open` decides. */
  trigger?: ReactElement;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  title: ReactNode;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  role?: "dialog" | "alertdialog";
  /** Mounted only while open, so a form in it starts afresh. Its first control gets the focus. */
  children: ReactNode;
}

export function Dialog(props: DialogProps): ReactNode {
  const { open, onOpenChange, title, description, size = "sm", role = "dialog", children } = props;
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      {props.trigger && <Primitive.Trigger asChild>{props.trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-50 scroll-pb-20 overflow-y-auto bg-[light-dark(rgb(0_0_0/0.28),rgb(0_0_0/0.6))] px-4 pt-[10vh] pb-8">
          <Primitive.Content
            {...useReturnFocus()}
            {...(description ? {} : { "aria-describedby": undefined })}
            role={role}
            className={cn("relative floating mx-auto rounded-xl bg-surface p-5", WIDTHS[size])}
          >
            <Primitive.Title className="pr-8 text-[0.9375rem] font-semibold wrap-anywhere">
              {title}
            </Primitive.Title>
            {description && (
              <Primitive.Description className="mt-1 wrap-anywhere text-ink-muted">
                {description}
              </Primitive.Description>
            )}
            <div className="mt-4">{children}</div>
            <Primitive.Close asChild>
              <Button
                variant="ghost"
                size="sm"
                aria-label="Close"
                className="absolute top-4 right-4 w-7 px-0"
              >
                <X />
              </Button>
            </Primitive.Close>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** The row of buttons that ends a dialog, and stays in view when the dialog is tall. */
export function DialogFooter({ className, ...props }: ComponentProps<"div">): ReactNode {
  return (
    <div
      className={cn(
        "sticky -bottom-8 -mx-5 mt-5 -mb-5 flex items-center justify-end gap-2 rounded-b-xl border-t bg-subtle px-5 py-3",
        className,
      )}
      {...props}
    />
  );
}

export function DialogCancel({ children = "Cancel" }: { children?: ReactNode }): ReactNode {
  return (
    <Primitive.Close asChild>
      <Button>{children}</Button>
    </Primitive.Close>
  );
}
