"use client";

import { usePathname, useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useLayoutEffect, useRef } from "react";

/** A page that has to load its rows again is given this long to grow. */
const PATIENCE_MS = 2000;

/** Where the reader left each address: how far down, and on which link. */
const places = new Map<string, { top?: number; link?: string | null }>();

function note(place: { top: number } | { link: string | null }): void {
  places.set(location.href, { ...places.get(location.href), ...place });
}

/** The part of the window that scrolls. A browser's Back restores only the window's own place. */
export function PageContent({ children }: { children: ReactNode }): ReactNode {
  const main = useRef<HTMLElement>(null);
  const returningTo = useRef<ReturnType<typeof places.get>>(undefined);
  const path = usePathname();
  const address = `${path}?${useSearchParams()}`;

  // The router leaves a new page where it is if its top is in the window, though behind the bar.
  useLayoutEffect(() => {
    if (!returningTo.current && !location.hash) main.current?.scrollTo(0, 0);
  }, [path]);

  useEffect(() => {
    const onReturn = (): void => void (returningTo.current = places.get(location.href));
    // Before the router's own listener, which may draw the page at once.
    addEventListener("popstate", onReturn, { capture: true });
    return () => removeEventListener("popstate", onReturn, { capture: true });
  }, []);

  useEffect(() => {
    const [box, place] = [main.current, returningTo.current];
    returningTo.current = undefined;
    if (!box || !place) return;
    const { top = 0, link } = place;
    const until = performance.now() + PATIENCE_MS;
    let frame = requestAnimationFrame(function restore(now) {
      box.scrollTop = top;
      if (box.scrollTop < top - 1 && now < until) frame = requestAnimationFrame(restore);
      else if (link)
        box
          .querySelector<HTMLElement>(`a[href="${CSS.escape(link)}"]`)
          ?.focus({ preventScroll: true });
    });
    return () => cancelAnimationFrame(frame);
  }, [address]);

  return (
    <main
      ref={main}
      id="content"
      tabIndex={-1}
      className="relative min-h-0 flex-1 overflow-y-auto outline-none"
      onScroll={({ currentTarget }) => note({ top: currentTarget.scrollTop })}
      onFocus={({ target }) => note({ link: target.getAttribute("href") })}
    >
      {children}
    </main>
  );
}
