import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { signOnAddress } from "@/lib/platform/access/oidc-routes";
import { settings } from "@/lib/platform/settings/settings";

interface WaysInProps {
  /** The page to open afterwards. */
  next: string;
  /** The form that takes a password. */
  children: ReactNode;
}

/** Single sign-on, a password or both, as the instance allows. */
export function WaysIn({ next, children }: WaysInProps): ReactNode {
  const { oidc, passwords } = settings();
  if (!oidc) return children;
  return (
    <>
      <Button asChild variant={passwords ? undefined : "primary"} size="lg" className="w-full">
        <a href={signOnAddress(next)}>
          <span className="truncate">Continue with {oidc.name}</span>
        </a>
      </Button>
      {passwords && (
        <>
          <p className="my-5 flex items-center gap-3 text-xs text-ink-faint before:flex-1 before:border-t after:flex-1 after:border-t">
            or with a password
          </p>
          {children}
        </>
      )}
    </>
  );
}
