import {
  type CSSProperties,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useRef,
} from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { own } from "@/lib/core/json";

/** The left side's share, in per cent. */
const SHARE = { least: 30, usual: 47, most: 70 };
const KEY_STEPS = { ArrowLeft: -2, ArrowRight: 2, Home: -100, End: 100 };

const useShare = create(persist(() => ({ share: SHARE.usual }), { name: "debugger-split" }));

function resize(share: number): void {
  useShare.setState({ share: Math.max(SHARE.least, Math.min(SHARE.most, share)) });
}

/** Two sides with a divider to drag. In a narrow window, one is above the other. */
export function Split({ left, children }: { left: ReactNode; children: ReactNode }): ReactNode {
  const { share } = useShare();
  const frame = useRef<HTMLDivElement>(null);

  function onPointerMove({ currentTarget, pointerId, clientX }: PointerEvent): void {
    if (!frame.current || !currentTarget.hasPointerCapture(pointerId)) return;
    const { x, width } = frame.current.getBoundingClientRect();
    resize((100 * (clientX - x)) / width);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = own(KEY_STEPS, event.key);
    if (!step) return;
    event.preventDefault();
    resize(share + step);
  }

  return (
    <div ref={frame} className="flex min-h-0 flex-1 max-lg:flex-col">
      <div
        style={{ "--share": `${share}%` } as CSSProperties}
        className="@container flex shrink-0 flex-col max-lg:max-h-112 max-lg:border-b lg:w-(--share)"
      >
        {left}
      </div>
      <div
        role="separator"
        tabIndex={0}
        aria-label="Width of the trace"
        aria-orientation="vertical"
        aria-valuemin={SHARE.least}
        aria-valuemax={SHARE.most}
        aria-valuenow={Math.round(share)}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={onPointerMove}
        onDoubleClick={() => resize(SHARE.usual)}
        onKeyDown={onKeyDown}
        className="relative z-20 w-px shrink-0 cursor-col-resize touch-none bg-line select-none after:absolute after:-inset-x-1 after:inset-y-0 hover:bg-accent max-lg:hidden"
      />
      {children}
    </div>
  );
}
