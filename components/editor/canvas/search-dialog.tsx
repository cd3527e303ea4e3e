import { Command } from "cmdk";
import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { NodeIcon } from "@/components/ui/node-icon";
import { useReturnFocus } from "@/components/ui/use-return-focus";
import type { Placement } from "../document/insert-node";
import { useEditor, useEditorState } from "../editor-context";
import { ChordKeys } from "./keys/chord-keys";
import { findResults, type Result } from "./search-results";

export function SearchDialog(): ReactNode {
  const place = useEditorState((state) => state.search);
  return place && <OpenSearch place={place} />;
}

function promptFor({ edge, from, to, manager, at }: Placement): string {
  if (edge) return "Insert a node into the edge";
  if (manager) return "Add a worker to the team";
  if (from || to) return "Add a connected node";
  return at ? "Add a node here" : "Add a node, go to one, or run a command";
}

function OpenSearch({ place }: { place: Placement }): ReactNode {
  const session = useEditor();
  const { store } = session;
  const [query, setQuery] = useState("");
  const returnFocus = useReturnFocus();
  const hasPicked = useRef(false);
  const prompt = promptFor(place);
  const close = (): void => store.setState({ search: null });

  function pick({ run }: Result): void {
    hasPicked.current = true;
    // The dialog holds on to the focus until it is gone.
    flushSync(close);
    store.getState().canvas?.focus();
    run();
  }

  return (
    <Dialog.Root open onOpenChange={close}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 bg-black/15 px-4 pt-[14vh]">
          <Dialog.Content
            aria-describedby={undefined}
            onOpenAutoFocus={returnFocus.onOpenAutoFocus}
            onCloseAutoFocus={(event) =>
              hasPicked.current ? event.preventDefault() : returnFocus.onCloseAutoFocus(event)
            }
            className="floating mx-auto max-w-xl overflow-hidden rounded-xl"
          >
            <Dialog.Title className="sr-only">Search</Dialog.Title>
            <Command
              label={prompt}
              shouldFilter={false}
              vimBindings={false}
              loop
              className="outline-none"
            >
              <div className="flex items-center gap-2.5 border-b px-3.5">
                <Search aria-hidden className="size-4 text-ink-faint" />
                <Command.Input
                  placeholder={prompt}
                  value={query}
                  onValueChange={setQuery}
                  className="h-11 flex-1 outline-none placeholder:text-ink-faint"
                />
                <ChordKeys chord="Escape" />
              </div>
              <Command.List
                label="Results"
                className="max-h-[min(26rem,60vh)] scroll-py-8 overflow-y-auto p-1.5"
              >
                <Command.Empty className="px-2 py-6 text-center text-ink-muted">
                  Nothing matches. Try fewer words.
                </Command.Empty>
                {findResults(session, place, query).map(({ heading, results }) => (
                  <Command.Group
                    key={heading}
                    value={heading}
                    heading={
                      <span className="block px-2 py-1.5 text-xs text-ink-faint">{heading}</span>
                    }
                  >
                    {results.map((result) => (
                      <Row key={result.key} group={heading} result={result} onPick={pick} />
                    ))}
                  </Command.Group>
                ))}
              </Command.List>
            </Command>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface RowProps {
  group: string;
  result: Result;
  onPick: (result: Result) => void;
}

function Row({ group, result, onPick }: RowProps): ReactNode {
  const { key, type, label, detail, chord } = result;
  return (
    <Command.Item
      value={`${group} ${key}`}
      onSelect={() => onPick(result)}
      className="flex h-8 cursor-default items-center gap-2 rounded-md px-2 aria-selected:bg-muted"
    >
      {type && <NodeIcon type={type} size="sm" />}
      <span className="max-w-2/3 shrink-0 truncate font-medium">{label}</span>
      {detail && <span className="truncate text-xs text-ink-muted">{detail}</span>}
      {chord && <ChordKeys chord={chord} />}
    </Command.Item>
  );
}
