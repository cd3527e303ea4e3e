import { RequestError } from "../errors";

/** Reads UTF-8, or the UTF-16 that Windows tools write. Anything else is refused, not guessed. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const [readable = ""] = new TextDecoder(encoding).decode(bytes).split("\uFFFD", 1);
    const line = readable.split("\n").length;
    throw new RequestError(
      400,
      "invalid_encoding",
      `Line ${line} is not UTF-8 text. Save the file as UTF-8.`,
    );
  }
}

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : "utf-8";
}
