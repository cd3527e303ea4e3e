import { useEffect } from "react";
import { isChord } from "./canvas/keys/chords";
import { isFocusIn } from "./canvas/keys/key-scope";
import { ARROW_SHORTCUTS, SHORTCUTS } from "./canvas/keys/shortcuts";
import { useEditor } from "./editor-context";

const BINDINGS = [...Object.values(SHORTCUTS).flat(), ...ARROW_SHORTCUTS];

export function useShortcuts(): void {
  const session = useEditor();
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      // Autofill sends key events that have no key.
      if (!event.key || event.defaultPrevented || event.isComposing) return;
      const binding = BINDINGS.find(({ chords }) => chords.some((it) => isChord(event, it)));
      if (!binding?.run || !isFocusIn(binding.scope ?? "idle")) return;
      event.preventDefault();
      event.stopPropagation();
      binding.run(session);
    }

    // React Flow takes an arrow as a move even with Alt, so those are caught on their way down.
    const onWayDown = (event: KeyboardEvent): void => {
      if (event.altKey) onKeyDown(event);
    };
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("keydown", onWayDown, { signal, capture: true });
    window.addEventListener("keydown", onKeyDown, { signal });
    return () => listening.abort();
  }, [session]);
}
