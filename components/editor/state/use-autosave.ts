import { useEffect } from "react";
import { toast } from "@/components/ui/toast";
import type { Autosave } from "./autosave";

/** Ties saving to the life of the page. */
export function useAutosave(autosave: Autosave): void {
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
      if (!autosave.keepInBrowser()) event.preventDefault();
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
  }, [autosave]);
}
