"use client";

import type { ReactNode } from "react";
import { Button, type ButtonProps } from "./button";
import { cn } from "./cn";
import { Kbd } from "./kbd";
import { Tooltip } from "./tooltip";

const WIDTHS = { sm: "w-7", md: "w-8 [&_svg]:size-4", lg: "w-9" };

interface IconButtonProps extends ButtonProps {
  /** Its accessible name and its tooltip. */
  label: string;
  shortcut?: string;
}

export function IconButton({
  label,
  shortcut,
  variant = "ghost",
  size = "md",
  className,
  ...props
}: IconButtonProps): ReactNode {
  const content = (
    <>
      {label}
      {shortcut && <Kbd>{shortcut}</Kbd>}
    </>
  );
  return (
    <Tooltip content={content}>
      <Button
        aria-label={label}
        variant={variant}
        size={size}
        className={cn("px-0", WIDTHS[size], className)}
        {...props}
      />
    </Tooltip>
  );
}
