const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

export function plainHtml(text: string): string {
  return `<div style="white-space: pre-wrap">${escaped(text)}</div>`;
}
