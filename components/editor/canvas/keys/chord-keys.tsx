import type { ReactNode } from "react";
import { Kbd } from "@/components/ui/kbd";
import { keysOf } from "./chords";

export function ChordKeys({ chord }: { chord: string }): ReactNode {
  return (
    <span className="ml-auto flex shrink-0 gap-0.5">
      {keysOf(chord).map((key) => (
        <Kbd key={key}>{key}</Kbd>
      ))}
    </span>
  );
}
