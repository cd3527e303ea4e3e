const TYPED_INTO = "input, textarea, [contenteditable], [role=combobox]";
const OVERLAYS = "[role=dialog], [role=alertdialog], [role=menu], [role=listbox]";

/** Each lies within the one before. */
const SCOPES = ["anywhere", "page", "editor", "idle", "canvas"] as const;

/**
 * Where the focus must be for a key to count: `page` is outside dialogs and menus, `editor` also
 * outside fields, and `idle` on the canvas or on nothing.
 */
export type KeyScope = (typeof SCOPES)[number];

export function isFocusIn(scope: KeyScope): boolean {
  return SCOPES.indexOf(scopeOf(document.activeElement ?? document.body)) >= SCOPES.indexOf(scope);
}

function scopeOf(focused: Element): KeyScope {
  if (focused.closest(OVERLAYS)) return "anywhere";
  if (focused.closest(TYPED_INTO)) return "page";
  if (focused.closest("[data-canvas-keys]")) return "canvas";
  return focused.matches("body, main") ? "idle" : "editor";
}
