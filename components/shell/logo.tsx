import type { ReactNode } from "react";

export function Logo({ size = 22 }: { size?: number }): ReactNode {
  return <img src="/logo.svg" alt="" width={size} height={size} className="shrink-0" />;
}
