import { isUtf8 } from "node:buffer";
import { charsetOf, decodeText, encodingOf } from "@/lib/core/decode-text";
import { StepError } from "@/lib/core/errors";
import { tryJson } from "@/lib/core/json-text";
import { SHORTEST_SECRET } from "./credential-schema";
import type { Reply } from "./fetch-reply";
import { occurrences } from "./occurrences";
import type { EventListener } from "./read-events";
import { findSpans, spellingsOf, withoutBackslashEscapes } from "./secret-search";

const REDACTED = "[redacted]";

/** Takes secrets out of whatever comes back from a server. Redact first, and cut afterwards. */
export class Redactor {
  readonly secrets: string[] = [];
  private spellings: string[] = [];

  constructor(secrets: string[]) {
    this.add(secrets);
  }

  add(secrets: string[]): void {
    this.secrets.push(...secrets);
    const added = secrets.filter(({ length }) => length >= SHORTEST_SECRET).flatMap(spellingsOf);
    this.spellings = [...new Set([...this.spellings, ...added])];
  }

  finds(text: string): boolean {
    return findSpans(text, this.spellings).length > 0;
  }

  text(text: string): string {
    let result = "";
    let copied = 0;
    for (const [start, end] of findSpans(text, this.spellings)) {
      result += text.slice(copied, start) + REDACTED;
      copied = end;
    }
    return result + text.slice(copied);
  }

  /** Only a `StepError` quotes a server. Anything else is the caller's own reason to stop. */
  error(error: unknown): unknown {
    if (!(error instanceof StepError) || !this.finds(error.message)) return error;
    return new StepError(error.code, this.text(error.message));
  }

  /** The listener, hearing each event's data without the secrets. */
  events(listener: EventListener): EventListener {
    return {
      ...listener,
      take: (event) => listener.take({ ...event, data: this.document(event.data) }),
    };
  }

  /** `redacted` is what `body` gave for its bytes, if that was done elsewhere. */
  reply({ status, headers, bytes }: Reply, redacted?: Uint8Array): Reply {
    const contentType = headers["content-type"] ?? "";
    const body = redacted ?? this.body(bytes, contentType);
    const shown = { ...headers };
    if (body !== bytes && contentType) {
      shown["content-type"] = contentType.replace(/charset="?[\w-]+"?/i, "charset=utf-8");
    }
    if (body !== bytes && shown["content-length"]) shown["content-length"] = String(body.length);
    const entries = Object.entries(shown).map(([name, text]) => [this.text(name), this.text(text)]);
    return { status, headers: Object.fromEntries(entries), bytes: body };
  }

  /**
   * A body that holds no secret is kept byte for byte. One that does comes back as UTF-8 if it names
   * another encoding. A server may name the wrong one, so the bytes themselves are searched too.
   */
  body(bytes: Uint8Array, contentType: string): Uint8Array {
    const declared = encodingOf(bytes, charsetOf(contentType));
    const once = declared === "utf-8" ? bytes : this.rewritten(bytes, decodeText(bytes, declared));
    return isUtf8(once)
      ? this.rewritten(once, decodeText(once))
      : this.rewritten(once, Buffer.from(once).toString("latin1"), "latin1");
  }

  private rewritten(bytes: Uint8Array, text: string, encoding?: "latin1"): Uint8Array {
    const redacted = this.document(text);
    return redacted === text ? bytes : Buffer.from(redacted, encoding);
  }

  private document(text: string): string {
    return tryJson(text) === undefined ? this.text(text) : this.json(text);
  }

  /** Value by value, so that the result is JSON still and all else is as it was written. */
  private json(json: string): string {
    const isClean = !this.holds(json) && !this.finds(withoutBackslashEscapes(json));
    if (isClean) return json;
    let result = "";
    let copied = 0;
    for (const [start, end] of jsonScalars(json)) {
      result += json.slice(copied, start) + this.scalar(json.slice(start, end));
      copied = end;
    }
    return result + json.slice(copied);
  }

  private scalar(written: string): string {
    if (written.length < SHORTEST_SECRET) return written;
    if (written.startsWith('"')) {
      const value = JSON.parse(written) as string;
      const redacted = this.text(value);
      if (redacted !== value) return JSON.stringify(redacted);
      if (!written.includes("\\")) return written;
    }
    // A number, or text whose escapes themselves spell the secret.
    return this.holds(written) ? `"${REDACTED}"` : written;
  }

  private holds(text: string): boolean {
    return this.spellings.some((spelling) => occurrences(text, spelling).length > 0);
  }
}

/** The places of the keys, strings and numbers of valid JSON. */
function* jsonScalars(json: string): Generator<[number, number]> {
  let opened = -1;
  for (const { 0: token, index } of json.matchAll(/\\.|"|-?\d[\d.eE+-]*/g)) {
    if (token !== '"') {
      if (opened < 0) yield [index, index + token.length];
    } else if (opened < 0) {
      opened = index;
    } else {
      yield [opened, index + 1];
      opened = -1;
    }
  }
}
