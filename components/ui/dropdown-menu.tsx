"use client";

import { Check } from "lucide-react";
import { DropdownMenu as Primitive } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { cn } from "./cn";

const ITEM_STYLE =
  "flex h-8 cursor-default items-center gap-2 rounded-md px-2 outline-none select-none data-disabled:opacity-50 data-highlighted:bg-muted [&>svg]:size-4 [&>svg]:text-ink-faint";

interface DropdownMenuProps extends ComponentProps<typeof Primitive.Content> {
  /** The button that opens it. */
  trigger: ReactElement;
}

export function DropdownMenu({ trigger, className, ...props }: DropdownMenuProps): ReactNode {
  return (
    <Primitive.Root modal={false}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        {/* A portal lies outside every landmark of the page. */}
        <section aria-label="Menu">
          <Primitive.Content
            align="end"
            sideOffset={4}
            collisionPadding={8}
            className={cn(
              "floating max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-44 overflow-y-auto p-1",
              className,
            )}
            {...props}
          />
        </section>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface MenuItemProps extends ComponentProps<typeof Primitive.Item> {
  danger?: boolean;
}

export function MenuItem({ danger, className, ...props }: MenuItemProps): ReactNode {
  return (
    <Primitive.Item
      className={cn(ITEM_STYLE, danger && "text-danger [&>svg]:text-danger", className)}
      {...props}
    />
  );
}

export const MenuRadioGroup = Primitive.RadioGroup;

export function MenuRadioItem({
  children,
  ...props
}: ComponentProps<typeof Primitive.RadioItem>): ReactNode {
  return (
    <Primitive.RadioItem className={ITEM_STYLE} {...props}>
      {children}
      <Primitive.ItemIndicator className="ml-auto">
        <Check aria-hidden className="size-3.5" />
      </Primitive.ItemIndicator>
    </Primitive.RadioItem>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return (
    <Primitive.Label className="px-2 py-1.5 text-xs text-ink-faint">{children}</Primitive.Label>
  );
}

export function MenuSeparator(): ReactNode {
  return <Primitive.Separator className="-mx-1 my-1 h-px bg-line" />;
}
