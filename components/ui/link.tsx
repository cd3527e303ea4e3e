import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/**
 * A link to one of our pages. Each is drawn for its reader when it is opened, so Next's prefetching
 * would cost the server requests for every link in view, and bring a placeholder at best.
 */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
