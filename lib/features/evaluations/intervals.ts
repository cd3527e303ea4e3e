import type { Estimate } from "./views";

/** For intervals of 95%. */
const Z = 1.96;

/** With Wilson's score interval. */
export function shareOf(right: number, all: number): Estimate {
  const centre = (right + Z ** 2 / 2) / (all + Z ** 2);
  const margin = (Z * Math.sqrt((right * (all - right)) / all + Z ** 2 / 4)) / (all + Z ** 2);
  return {
    value: right / all,
    low: Math.max(0, centre - margin),
    high: Math.min(1, centre + margin),
  };
}

/** Between two shares of the same cases, with Agresti and Min's interval for matched pairs. */
export function differenceOf(gained: number, lost: number, all: number): Estimate {
  const adjusted = all + 2;
  const centre = (gained - lost) / adjusted;
  const margin = (Z * Math.sqrt(gained + lost + 1 - (gained - lost) ** 2 / adjusted)) / adjusted;
  const [low, high] = [Math.max(-1, centre - margin), Math.min(1, centre + margin)];
  return { value: (gained - lost) / all, low, high };
}
