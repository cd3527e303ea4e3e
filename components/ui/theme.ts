export type Theme = "system" | "light" | "dark";

/** A cookie, so that the server draws the first frame in the right theme. */
export const THEME_COOKIE = "switchboard-theme";

export function parseTheme(value: string | undefined): Theme {
  return value === "light" || value === "dark" ? value : "system";
}
