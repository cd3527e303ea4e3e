import type { ReactNode } from "react";

export const SIDE_NAMES = { left: "Original", right: "Replay" };

interface SidesProps {
  left: ReactNode;
  right: ReactNode;
}

/** Two columns. Where they have to be stacked, each says whose it is. */
export function Sides(content: SidesProps): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-x-6 gap-y-2 md:grid-cols-2">
      {(["left", "right"] as const).map((side) => (
        <div key={side} className="min-w-0">
          <p className="mb-0.5 text-xs text-ink-faint md:sr-only">{SIDE_NAMES[side]}</p>
          {content[side]}
        </div>
      ))}
    </div>
  );
}
