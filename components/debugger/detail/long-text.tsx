import { type ReactNode, useState } from "react";
import { Markdown } from "@/components/ui/markdown";
import { MoreText } from "@/components/ui/more-text";
import { abridged } from "@/lib/core/json";

const PREVIEW_LENGTH = 3000;
/** Parsing more than this holds the page up. */
export const MOST_MARKDOWN = 25_000;

interface LongTextProps {
  text: string;
  markdown?: boolean;
  preview?: number;
}

/** Text of any length: its start, and more on request. */
export function LongText({ text, markdown, preview = PREVIEW_LENGTH }: LongTextProps): ReactNode {
  const [length, setLength] = useState(preview);
  const shown = abridged(text, length);
  return (
    <div>
      {markdown && shown.length <= MOST_MARKDOWN ? (
        <Markdown>{shown}</Markdown>
      ) : (
        <p className="wrap-anywhere whitespace-pre-wrap">{shown}</p>
      )}
      <MoreText text={text} shown={length} onShow={setLength} className="mt-1" />
    </div>
  );
}
