const OPENING = /^((?:[^"\n]*\n){0,6}?) {0,3}(```+|~~~+)[\w ]*\r?\n/;

/** A CSV copied from a chat comes in a Markdown fence. Each line around that becomes one cell. */
export function withoutFence(text: string): string {
  const [opening, before = "", fence] = OPENING.exec(text) ?? [];
  if (!opening) return text;
  const closing = text.lastIndexOf(`\n${fence}`);
  const end = closing < opening.length - 1 ? text.length : closing + 1;
  const asCells = (prose: string): string =>
    prose.replace(/.+/g, (line) => `"${line.replaceAll('"', '""')}"`);
  const after = text.slice(end).replace(/.*/, "");
  return `${asCells(before)}\n${text.slice(opening.length, end)}${asCells(after)}`;
}
