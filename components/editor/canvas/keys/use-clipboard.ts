import { useEffect } from "react";
import { sizeOf } from "../../document/insert-node";
import { withTeams } from "../../document/teams";
import { useEditor } from "../../editor-context";
import { pasteText, selectionAsText } from "../../state/clipboard";
import { removeAndFocus } from "../../state/commands";
import { isFocusIn } from "./key-scope";

/** Through the browser's own events, which need neither a permission nor HTTPS. */
export function useClipboard(): void {
  const session = useEditor();
  useEffect(() => {
    const { store } = session;

    function copy(event: ClipboardEvent): void {
      const { document, selection } = store.getState();
      const isForText = !isFocusIn("canvas") && getSelection()?.isCollapsed === false;
      if (event.defaultPrevented || !isFocusIn("idle") || isForText || sizeOf(selection) === 0)
        return;
      event.preventDefault();
      event.clipboardData?.setData("text/plain", selectionAsText(store));
      if (event.type !== "cut") return;
      removeAndFocus(store, { ...selection, nodes: [...withTeams(document, selection.nodes)] });
    }

    function paste(event: ClipboardEvent): void {
      const { canvas } = store.getState();
      const text = event.clipboardData?.getData("text/plain");
      if (!canvas || !text || !isFocusIn("editor")) return;
      event.preventDefault();
      void pasteText(session, text, canvas.spot());
    }

    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("copy", copy, { signal });
    window.addEventListener("cut", copy, { signal });
    window.addEventListener("paste", paste, { signal });
    return () => listening.abort();
  }, [session]);
}
