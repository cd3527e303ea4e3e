import { type ReactNode, useState } from "react";
import { Markdown } from "@/components/ui/markdown";
import { cutText } from "@/lib/contract/json";
import { formatNumber } from "../wording";

const PREVIEW_LENGTH = 3000;

interface LongTextProps {
  text: string;
  markdown?: boolean;
  preview?: number;
}

/** Text of any length: its start, and more on request. */
export function LongText({ text, markdown, preview = PREVIEW_LENGTH }: LongTextProps): ReactNode {
  const [length, setLength] = useState(preview);
  const left = text.length - length;
  const shown = left > 0 ? `${cutText(text, length)}…` : text;
  return (
    <div>
      {markdown ? (
        <Markdown>{shown}</Markdown>
      ) : (
        <p className="wrap-anywhere whitespace-pre-wrap">{shown}</p>
      )}
      {left > 0 && (
        <button
          type="button"
          onClick={() => setLength(length * 8)}
          className="mt-1 min-h-6 link text-xs"
        >
          Show more ({formatNumber(left)} characters left)
        </button>
      )}
    </div>
  );
}
