import type { ReactNode } from "react";
import { JsonView } from "@/components/ui/json-view";
import type { Json } from "@/lib/core/json";
import { LongText } from "../detail/long-text";

export function MemoryValue({ value, preview }: { value: Json; preview?: number }): ReactNode {
  if (typeof value !== "string" || value === "") return <JsonView value={value} openDepth={1} />;
  return (
    <div className="rounded-md border px-3 py-2">
      <LongText text={value} preview={preview} />
    </div>
  );
}
