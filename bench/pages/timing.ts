// The clocks run in the page. tsx wraps named functions in a helper that pages lack, so these have none.
import type { Page } from "@playwright/test";

const PATIENCE_MS = 60_000;

/** So many visible elements, at least, that match the selector and hold the text. */
export interface Sight {
  selector: string;
  text?: string;
  count?: number;
}

/** The time from the start of the navigation to the end of the first frame that has all the sights. */
export function shownAt(page: Page, sights: Sight[]): Promise<number> {
  return page.evaluate(
    async ([wanted, patience]) => {
      const deadline = performance.now() + patience;
      for (;;) {
        await new Promise(requestAnimationFrame);
        const missing = wanted.find(({ selector, text = "", count = 1 }) => {
          const found = [...document.querySelectorAll(selector)];
          if (found.length < count) return true;
          const shown = found.filter(
            (element) =>
              element.textContent?.includes(text) &&
              element.checkVisibility({ visibilityProperty: true, opacityProperty: true }),
          );
          return shown.length < count;
        });
        if (!missing) break;
        if (performance.now() > deadline) throw new Error(`Not shown: ${JSON.stringify(missing)}`);
      }
      // A task that is queued within a frame runs once that frame has been painted.
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now();
    },
    [sights, PATIENCE_MS] as const,
  );
}

export async function timeOpening(page: Page, url: string, sights: Sight[]): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  return shownAt(page, sights);
}

/** The length of each frame while `act` runs. */
export async function framesDuring(page: Page, act: () => Promise<void>): Promise<number[]> {
  const recording = await page.evaluateHandle(() => {
    const state = { frames: [] as number[], isOver: false };
    void (async () => {
      await new Promise(requestAnimationFrame);
      for (let last = performance.now(); !state.isOver; last = performance.now()) {
        await new Promise(requestAnimationFrame);
        state.frames.push(performance.now() - last);
      }
    })();
    return state;
  });
  await act();
  return recording.evaluate((state) => {
    state.isOver = true;
    return state.frames;
  });
}

/** For each key that `act` presses, the time from the press to the end of the next frame. */
export async function keyDelaysDuring(page: Page, act: () => Promise<void>): Promise<number[]> {
  const recording = await page.evaluateHandle(() => {
    const delays: Promise<number>[] = [];
    addEventListener(
      "keydown",
      ({ timeStamp }) =>
        delays.push(
          new Promise(requestAnimationFrame)
            .then(() => new Promise((resolve) => setTimeout(resolve)))
            .then(() => performance.now() - timeStamp),
        ),
      { capture: true },
    );
    return delays;
  });
  await act();
  return recording.evaluate((delays) => Promise.all(delays));
}
