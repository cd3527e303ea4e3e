import { type KeyboardEvent, type RefObject, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { ReferenceGroup } from "../document/upstream-references";
import {
  catalogOf,
  complete,
  suggest,
  typingAt,
  valueAt,
  type Catalog,
  type Suggestion,
  type Typing,
} from "./completion";
import type { RootValues } from "./run-values";

export interface Menu {
  typing: Typing;
  suggestions: Suggestion[];
  active: number;
}

interface CompletionSetting {
  control: RefObject<HTMLTextAreaElement | null>;
  bare: boolean;
  values: RootValues;
  /** Walks the graph, so it is called once for each visit to the field. */
  groups: () => ReferenceGroup[];
  onChange: (value: string) => void;
  /** For a reference that is finished. */
  onPick: (value: string) => void;
}

interface Completion {
  menu: Menu | null;
  /** Offers what fits at the cursor, if anything does. */
  open: () => void;
  close: () => void;
  leave: () => void;
  accept: (suggestion: Suggestion) => void;
  /** True if the key was the menu's. */
  press: (event: KeyboardEvent) => boolean;
}

export function useCompletion(setting: CompletionSetting): Completion {
  const { control, bare, values, groups, onChange, onPick } = setting;
  const [menu, setMenu] = useState<Menu | null>(null);
  const gathered = useRef<{ values: RootValues; catalog: Catalog }>(null);
  const close = (): void => setMenu(null);

  function open(): void {
    const field = control.current;
    const typing = field && typingAt(field.value, field.selectionStart, bare);
    if (!typing) return close();
    if (gathered.current?.values !== values)
      gathered.current = { values, catalog: catalogOf(groups(), values) };
    const suggestions = suggest(gathered.current.catalog, values, typing.typed);
    const isDone = bare && suggestions.length === 1 && suggestions[0]?.text === typing.typed;
    setMenu(suggestions.length > 0 && !isDone ? { typing, suggestions, active: 0 } : null);
  }

  function insert(reference: string, more: boolean): void {
    const field = control.current;
    if (!field || !menu) return;
    const { text, caret } = complete(field.value, menu.typing, reference, { bare, more });
    flushSync(() => (more ? onChange : onPick)(text));
    field.setSelectionRange(caret, caret);
    if (more) open();
    else close();
  }

  /** Goes into an object or a list, and takes anything else as it is. */
  function descend({ text }: Suggestion): void {
    const value = valueAt(values, text);
    const hasKeys = typeof value === "object" && value !== null && Object.keys(value).length > 0;
    insert(hasKeys ? text + (Array.isArray(value) ? "[" : ".") : text, hasKeys);
  }

  function press({ key, ctrlKey, shiftKey, nativeEvent }: KeyboardEvent): boolean {
    if (nativeEvent.isComposing) return false;
    const suggestion = menu?.suggestions[menu.active];
    if ((ctrlKey && key === " ") || (bare && !menu && key === "ArrowDown")) open();
    else if (!menu || !suggestion) return false;
    else if (key === "Enter") insert(suggestion.text, false);
    else if (key === "Tab" && !shiftKey) descend(suggestion);
    else if (key === "ArrowDown" || key === "ArrowUp") {
      const { length } = menu.suggestions;
      setMenu({ ...menu, active: (menu.active + (key === "ArrowDown" ? 1 : length - 1)) % length });
    } else {
      if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) close();
      return false;
    }
    return true;
  }

  function leave(): void {
    gathered.current = null;
    close();
  }

  return { menu, open, close, leave, press, accept: ({ text }) => insert(text, false) };
}
