import { useRef } from "react";

interface ReturnFocus {
  onOpenAutoFocus: () => void;
  onCloseAutoFocus: (event: Event) => void;
}

/** Radix returns the focus only to a trigger of its own, which a dialog opened by state lacks. */
export function useReturnFocus(): ReturnFocus {
  const opener = useRef<HTMLElement | null>(null);
  return {
    onOpenAutoFocus: () => {
      const focused = document.activeElement;
      // A menu's item is gone by the time the dialog closes; its button is not.
      const menuButtonId = focused?.closest("[role=menu]")?.getAttribute("aria-labelledby");
      const element = menuButtonId ? document.getElementById(menuButtonId) : focused;
      opener.current = element instanceof HTMLElement ? element : null;
    },
    onCloseAutoFocus: (event) => {
      event.preventDefault();
      opener.current?.focus();
    },
  };
}
