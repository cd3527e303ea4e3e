import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { type Tone, TONE_BACKGROUND, TONE_TEXT } from "./tone";

interface BadgeProps extends ComponentProps<"span"> {
  tone?: Tone;
}

export function Badge({ tone = "neutral", className, ...props }: BadgeProps): ReactNode {
  return (
    <span
      className={cn(
        "inline-flex h-5 shrink-0 items-center gap-1 rounded-md px-1.5 text-xs font-medium whitespace-nowrap [&_svg]:size-3",
        TONE_BACKGROUND[tone],
        TONE_TEXT[tone],
        className,
      )}
      {...props}
    />
  );
}
