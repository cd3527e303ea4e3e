export function codeList(names: unknown[]): string {
  return names.map((name) => `\`${String(name)}\``).join(", ");
}

export function sentences(...parts: unknown[]): string {
  return parts.filter(Boolean).join(" ");
}
