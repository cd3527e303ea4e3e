const OPENING = /^<data source="[^"\n]*">\n/;
const CLOSING = "\n</data>";

/**
 * Marks text as data for a model. A tag inside it has its `<` written as `\u003c`, so it can
 * neither close the fence nor open one, and JSON still parses to the same value.
 */
export function fence(source: string, text: string): string {
  const label = source.replace(/[^\w .-]/g, "_");
  const body = text.replace(/<(?=[\s/]*data\b)/gi, "\\u003c");
  return `<data source="${label}">\n${body}${CLOSING}`;
}

/** The text inside the fence that `message` starts with, or null if it starts with none. */
export function unfence(message: string): string | null {
  const opening = OPENING.exec(message);
  const end = message.indexOf(CLOSING);
  return opening && end >= 0 ? message.slice(opening[0].length, end) : null;
}
