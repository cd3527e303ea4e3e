import { type RefObject, useEffect } from "react";
import { isWithin } from "../document/wording";
import { useEditor, useEditorState } from "../editor-context";

/** Puts the cursor in the field that a problem names, or in the nearest one around it. */
export function useFocusRequest(panel: RefObject<HTMLElement | null>): void {
  const { store } = useEditor();
  const path = useEditorState((state) => state.focusPath);
  useEffect(() => {
    if (path === null) return;
    // A dialog that closes hands the focus back in a task of its own, and that must come first.
    const timer = setTimeout(() => {
      if (panel.current) focusField(panel.current, path);
      store.setState({ focusPath: null });
    }, 20);
    return () => clearTimeout(timer);
  }, [store, panel, path]);
}

export function focusField(panel: HTMLElement, path: string): void {
  const field =
    [...panel.querySelectorAll<HTMLElement>("[data-path]")].findLast((element) =>
      isWithin(path, element.dataset.path ?? ""),
    ) ?? panel.querySelector<HTMLElement>("[data-other-problems]");
  if (!field) return;
  for (
    let fold = field.closest("details");
    fold;
    fold = fold.parentElement?.closest("details") ?? null
  ) {
    fold.open = true;
  }
  const control =
    field.querySelector<HTMLElement>("input:not([aria-hidden]), textarea, [contenteditable]") ??
    field.querySelector("button");
  (control ?? field).focus({ preventScroll: true });
  field.scrollIntoView({ block: "nearest" });
}
