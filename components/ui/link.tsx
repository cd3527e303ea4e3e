import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { Button, type ButtonProps } from "./button";

/**
 * A link to one of our pages. Each is drawn for its reader when it is opened, so Next's prefetching
 * would cost the server requests for every link in view, and bring a placeholder at best.
 */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}

type ButtonLinkProps = ComponentProps<typeof Link> & Pick<ButtonProps, "variant" | "size">;

export function ButtonLink({ variant, size, className, ...link }: ButtonLinkProps): ReactNode {
  return (
    <Button asChild variant={variant} size={size} className={className}>
      <Link {...link} />
    </Button>
  );
}
