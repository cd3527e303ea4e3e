import { useEffect } from "react";
import { useEditor } from "./editor-context";
import { removeSelection } from "./state/commands";

const TYPED_INTO = "input, textarea, [contenteditable]";
const OVERLAYS = "[role=dialog], [role=alertdialog], [role=menu], [role=listbox]";

export function useShortcuts(): void {
  const { store, autosave } = useEditor();
  useEffect(() => {
    function commandFor(event: KeyboardEvent, target: Element): (() => unknown) | null {
      const key = event.key.toLowerCase();
      const isChord = event.ctrlKey || event.metaKey;
      const { travel, selectNode } = store.getState();
      if (isChord && key === "s") return () => autosave.flush();
      if (target.closest(`${TYPED_INTO}, ${OVERLAYS}`)) return null;
      if (isChord && key === "z") return () => travel(event.shiftKey ? "redo" : "undo");
      if (isChord && key === "y") return () => travel("redo");
      // A stray Backspace in the panel must not take the node away.
      if (!target.closest("[data-canvas-keys]")) return null;
      if (key === "escape") return () => selectNode(null);
      if (key !== "delete" && key !== "backspace") return null;
      return () => {
        target.closest<HTMLElement>("[data-canvas-keys]")?.focus();
        removeSelection(store);
      };
    }

    function onKeyDown(event: KeyboardEvent): void {
      // Autofill sends key events that have no key.
      const command =
        event.key && event.target instanceof Element && commandFor(event, event.target);
      if (!command) return;
      event.preventDefault();
      command();
    }

    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [store, autosave]);
}
