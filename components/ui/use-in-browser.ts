import { useSyncExternalStore } from "react";

const subscribeToNothing = (): (() => void) => () => undefined;

/** False on the server, and while the page wakes. */
export function useInBrowser(): boolean {
  return useSyncExternalStore(
    subscribeToNothing,
    () => true,
    () => false,
  );
}
