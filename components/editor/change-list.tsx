import { Minus, Pencil, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { JsonObject } from "@/lib/contract/json";
import { describeChanges } from "./document/changes";

const MOST_SHOWN = 50;

const ICONS = {
  added: <Plus aria-hidden className="text-success" />,
  removed: <Minus aria-hidden className="text-danger" />,
  changed: <Pencil aria-hidden className="text-ink-faint" />,
};

interface ChangeListProps {
  title: string;
  before: JsonObject;
  after: JsonObject;
}

export function ChangeList({ title, before, after }: ChangeListProps): ReactNode {
  const changes = describeChanges(before, after);
  return (
    <div>
      <p className="mb-1.5 font-medium">{title}</p>
      <ul
        aria-label={title}
        tabIndex={changes.length > 5 ? 0 : undefined}
        className="max-h-56 space-y-1.5 overflow-y-auto rounded-lg border bg-subtle px-3 py-2.5"
      >
        {changes.slice(0, MOST_SHOWN).map(({ kind, text }, index) => (
          <li key={index} className="flex gap-2 wrap-anywhere [&_svg]:mt-0.75 [&_svg]:size-3.5">
            {ICONS[kind]}
            {text}
          </li>
        ))}
        {changes.length > MOST_SHOWN && (
          <li className="text-ink-muted">and {changes.length - MOST_SHOWN} more</li>
        )}
        {changes.length === 0 && <li className="text-ink-muted">Nothing has changed.</li>}
      </ul>
    </div>
  );
}
