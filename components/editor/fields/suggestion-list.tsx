import { Popover } from "radix-ui";
import type { ReactNode, RefObject } from "react";
import { Kbd } from "@/components/ui/kbd";
import { valueAt, type Suggestion } from "./completion";
import { glimpse, type RootValues } from "./run-values";
import type { Menu } from "./use-completion";

const ROWS = 8;

interface SuggestionListProps {
  id: string;
  anchor: RefObject<HTMLElement | null>;
  menu: Menu;
  values: RootValues;
  onAccept: (suggestion: Suggestion) => void;
  onClose: () => void;
}

/** The focus stays in the field, whose keys move through it. */
export function SuggestionList(props: SuggestionListProps): ReactNode {
  const { id, anchor, menu, values, onAccept, onClose } = props;
  const { suggestions, active } = menu;
  const first = Math.max(active - ROWS + 1, 0);
  const more = suggestions.length - first - ROWS;
  const keepFocus = (event: { preventDefault(): void }): void => event.preventDefault();
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={anchor as RefObject<HTMLElement>} />
      <Popover.Portal>
        <Popover.Content
          aria-label="Completion"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className="floating w-96 p-1"
          onOpenAutoFocus={keepFocus}
          onCloseAutoFocus={keepFocus}
          onMouseDown={keepFocus}
        >
          <div id={id} role="listbox" aria-label="References">
            {suggestions.slice(first, first + ROWS).map((suggestion, row) => {
              const value = valueAt(values, suggestion.text);
              return (
                <div
                  key={suggestion.text}
                  id={`${id}-${first + row}`}
                  role="option"
                  aria-selected={first + row === active}
                  className="flex h-7 cursor-default items-center gap-3 rounded-md px-2 font-mono text-xs hover:bg-subtle aria-selected:bg-muted"
                  onClick={() => onAccept(suggestion)}
                >
                  <span className="max-w-3/4 shrink-0 truncate">{suggestion.text}</span>{" "}
                  <span className="ml-auto truncate text-ink-muted">
                    {value === undefined ? suggestion.type : glimpse(value, 40)}
                  </span>
                </div>
              );
            })}
          </div>
          <p className="mt-1 flex items-center gap-1.5 border-t px-2 pt-1.5 pb-0.5 text-xs text-ink-faint">
            <Kbd>Enter</Kbd> inserts <Kbd>Tab</Kbd> goes into it
            {more > 0 && <span className="ml-auto">{more} more</span>}
          </p>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
