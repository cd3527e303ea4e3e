import { own } from "@/lib/core/json";

type Pressed = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

/** A chord is written as "Mod Shift Z", where Mod is Ctrl or ⌘. */
export function isChord(event: Pressed, chord: string): boolean {
  const parts = chord.split(" ");
  const key = parts.at(-1) ?? "";
  // Whether a digit or a sign needs Shift depends on the keyboard.
  const isShiftFree = !/[a-z]/i.test(key);
  return (
    event.key.toLowerCase() === key.toLowerCase() &&
    (event.ctrlKey || event.metaKey) === parts.includes("Mod") &&
    event.altKey === parts.includes("Alt") &&
    (isShiftFree || event.shiftKey === parts.includes("Shift"))
  );
}

/** The keys as this keyboard names them. */
export function keysOf(chord: string): string[] {
  const isApple = /Mac|iPad/.test(navigator.userAgent);
  const names = { Mod: isApple ? "⌘" : "Ctrl", Alt: isApple ? "⌥" : "Alt", Escape: "Esc" };
  return chord.split(" ").map((key) => own<string>(names, key) ?? key);
}
