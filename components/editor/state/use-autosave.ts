import { useEffect } from "react";
import { toast } from "@/components/ui/toast";
import type { EditorSession } from "../editor-context";
import { isUnsaved } from "./store";

/** Ties saving to the life of the page. */
export function useAutosave({ store, autosave }: EditorSession): void {
  useEffect(() => {
    const stopWatching = autosave.watch();
    if (autosave.restore()) toast("Restored the changes that were not saved last time.");
    // The Back button shows the page as it was first loaded, and with it an old draft.
    else void autosave.refresh();

    const listening = new AbortController();
    const { signal } = listening;
    const onVisibility = (): void => {
      autosave.keepInBrowser();
      void (document.hidden ? autosave.flush() : autosave.refresh());
    };
    const onUnload = (event: Event): void => {
      const state = store.getState();
      // No later visit can restore the work on a workflow that is gone.
      if (!autosave.keepInBrowser() || (state.isGone && isUnsaved(state))) event.preventDefault();
    };
    // Saving before the link is followed lets the next page show what was typed.
    const onClick = ({ target }: Event): void => {
      if (target instanceof Element && target.closest("a[href]")) void autosave.flush();
    };
    document.addEventListener("visibilitychange", onVisibility, { signal });
    document.addEventListener("click", onClick, { signal, capture: true });
    window.addEventListener("beforeunload", onUnload, { signal });
    window.addEventListener("pagehide", onUnload, { signal });
    return () => {
      listening.abort();
      stopWatching();
    };
  }, [store, autosave]);
}
