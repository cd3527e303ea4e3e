import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import type { Json } from "@/lib/core/json";
import { keyInWords } from "../document/wording";
import { useCandidates, useConnections } from "../project-queries";
import type { FieldChange } from "./field-changes";
import { MarkedWords, type MarkedWordsProps } from "./marked-words";
import { wordDiff } from "./word-diff";

const PAGE = 40;
const COLUMNS = "grid grid-cols-[minmax(0,1fr)_minmax(0,2fr)_minmax(0,2fr)] gap-x-4 px-3";

/** Each field as it was and as it is, side by side, with the words that differ marked. */
export function FieldDiff({ fields }: { fields: FieldChange[] }): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const names = useNames();
  return (
    <>
      <div role="table" aria-label="Fields">
        <div role="row" className={`${COLUMNS} pb-1 text-xs font-medium text-ink-faint`}>
          {["Field", "Before", "After"].map((heading) => (
            <span key={heading} role="columnheader">
              {heading}
            </span>
          ))}
        </div>
        {fields.slice(0, shown).map(({ path: [key = "", ...inner], before, after }, index) => {
          const passages = wordDiff(inWords(before, names), inWords(after, names));
          return (
            <div key={index} role="row" className={`${COLUMNS} border-t py-1.5 wrap-anywhere`}>
              <span role="rowheader" className="text-ink-muted first-letter:uppercase">
                {[keyInWords(key), ...inner].join(" › ")}
              </span>
              <Side passages={passages} kind="removed" isSet={before !== undefined} />
              <Side passages={passages} kind="added" isSet={after !== undefined} />
            </div>
          );
        })}
      </div>
      {fields.length > shown && (
        <Button variant="ghost" size="sm" className="m-1.5" onClick={() => setShown(shown + PAGE)}>
          Show more ({fields.length - shown} left)
        </Button>
      )}
    </>
  );
}

interface SideProps extends MarkedWordsProps {
  isSet: boolean;
}

function Side({ passages, kind, isSet }: SideProps): ReactNode {
  return (
    <span role="cell" className="whitespace-pre-wrap">
      {!isSet && <span className="text-ink-faint">Not set</span>}
      <MarkedWords passages={passages} kind={kind} />
    </span>
  );
}

/** The names of the workflows and connections that a document may hold the ids of. */
function useNames(): Map<string, string> {
  const workflows = useCandidates().data ?? [];
  return new Map([
    ...workflows.map(({ workflow_id, workflow_name }) => [workflow_id, workflow_name] as const),
    ...useConnections().map(({ id, name }) => [id, name] as const),
  ]);
}

function inWords(value: Json | undefined, names: Map<string, string>): string {
  if (value === undefined) return "";
  if (typeof value === "string") return names.get(value) ?? (value || '""');
  if (Array.isArray(value)) return value.map((item) => inWords(item, names)).join(", ") || "None";
  return JSON.stringify(value);
}
