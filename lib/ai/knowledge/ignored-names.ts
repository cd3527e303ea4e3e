/** Hidden files, the locks of office programs, and what file managers leave in a folder. */
export function isIgnoredName(name: string): boolean {
  return /^[.]|^~\$|^(Thumbs\.db|desktop\.ini|node_modules|__MACOSX)$/i.test(name);
}
