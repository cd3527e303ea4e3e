import { useEffect } from "react";

/**
 * Safari lays its keyboard over the page, where other browsers can be asked to shrink the page. This
 * gives the app's frame the height that is left.
 */
export function useAboveKeyboard(): void {
  useEffect(() => {
    const viewport = window.visualViewport;
    if (!viewport) return;
    const { style } = document.documentElement;
    const fit = (): void => {
      const isCovered = viewport.scale === 1 && viewport.height < window.innerHeight - 1;
      style.setProperty("--frame-height", isCovered ? `${viewport.height}px` : null);
      if (isCovered) window.scrollTo(0, 0);
    };
    viewport.addEventListener("resize", fit);
    return () => {
      viewport.removeEventListener("resize", fit);
      style.removeProperty("--frame-height");
    };
  }, []);
}
