// Addresses, base64 and hashes for code. Node does the work, and only JSON crosses between the two.
import { createHash, createHmac, randomUUID } from "node:crypto";
import { messageOf } from "@/lib/core/errors";
import { own, type Json } from "@/lib/core/json";

/** Code that has none of these is spared compiling the prelude. */
export const WEB_NAMES = /URL|atob|btoa|base64|crypto/;

const URL_PARTS = [
  "href",
  "origin",
  "protocol",
  "username",
  "password",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "hash",
] as const;

/** A text, and the encoding in which it spells bytes. */
type Spelt = [text: string, encoding?: BufferEncoding];

function bytesOf([text, encoding]: Spelt): Buffer {
  return Buffer.from(text, encoding ?? "utf8");
}

const HOST = {
  url(address: string, base: string | null, part?: "href", value = ""): Json {
    const url = new URL(address, base ?? undefined);
    if (part && URL_PARTS.includes(part)) url[part] = value;
    return Object.fromEntries(URL_PARTS.map((name) => [name, url[name]]));
  },
  readQuery: (text: string): Json => [...new URLSearchParams(text)],
  writeQuery: (pairs: [string, string][]): Json => String(new URLSearchParams(pairs)),
  atob: (text: string): Json => atob(text),
  btoa: (text: string): Json => btoa(text),
  encode: (text: string): Json => Buffer.from(text).toString("base64"),
  // `atob` refuses what is not base64, where `Buffer` would skip it.
  decode: (text: string): Json =>
    Buffer.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), "latin1").toString(),
  digest(algorithm: string, key: Spelt | null, parts: Spelt[], encoding: BufferEncoding): Json {
    const hash = key ? createHmac(algorithm, bytesOf(key)) : createHash(algorithm);
    for (const part of parts) hash.update(bytesOf(part));
    return hash.digest().toString(encoding);
  },
  uuid: (): Json => randomUUID(),
};

/** Takes `[name, …arguments]`, which the code may have tampered with, and gives `{ value }` or `{ fault }`. */
export function askHost(call: string): string {
  try {
    const [name, ...values] = JSON.parse(call, refuseObjects) as [string, ...never[]];
    return JSON.stringify({ value: own<(...values: never[]) => Json>(HOST, name)?.(...values) });
  } catch (error) {
    return JSON.stringify({ fault: messageOf(error) });
  }
}

/** `Buffer.from({ length })` would allocate outside the sandbox's bound. */
function refuseObjects(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  throw new TypeError("Expected text, and got an object");
}

export const WEB_PRELUDE = String.raw`(function (host) {
  const { parse, stringify } = JSON;
  const ask = (...call) => {
    const { value, fault } = parse(host(stringify(call)));
    if (fault) throw new TypeError(fault);
    return value;
  };
  const text = (value) => {
    if (typeof value !== "string") throw new TypeError("Expected text, and got " + typeof value);
    return value;
  };
  const lists = new WeakMap();
  const owners = new WeakMap();
  const change = (query, pairs) => { lists.set(query, pairs); owners.get(query)?.(); };

  class URLSearchParams {
    constructor(given = "") {
      const pairs = typeof given !== "object" ? ask("readQuery", String(given))
        : given?.[Symbol.iterator] ? [...given] : Object.entries(given ?? {});
      lists.set(this, pairs.map(([name, value]) => [String(name), String(value)]));
    }
    get size() { return lists.get(this).length; }
    getAll(name) { return [...this].filter(([it]) => it === String(name)).map(([, value]) => value); }
    get(name) { return this.getAll(name)[0] ?? null; }
    has(name, value) { return this.getAll(name).some((it) => value === undefined || it === String(value)); }
    append(name, value) { lists.get(this).push([String(name), String(value)]); owners.get(this)?.(); }
    delete(name, value) {
      change(this, [...this].filter(([key, it]) => key !== String(name) || (value !== undefined && it !== String(value))));
    }
    set(name, value) {
      const at = [...this].findIndex(([it]) => it === String(name));
      const others = [...this].filter(([it]) => it !== String(name));
      others.splice(at < 0 ? others.length : at, 0, [String(name), String(value)]);
      change(this, others);
    }
    sort() { change(this, [...this].sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0))); }
    forEach(visit) { for (const [name, value] of this) visit(value, name, this); }
    keys() { return [...this].map(([name]) => name).values(); }
    values() { return [...this].map(([, value]) => value).values(); }
    entries() { return lists.get(this).values(); }
    [Symbol.iterator]() { return this.entries(); }
    toString() { return ask("writeQuery", [...this]); }
  }

  class URL {
    #parts;
    #query = new URLSearchParams();
    constructor(address, base) {
      this.#take(ask("url", String(address), base === undefined ? null : String(base)));
      owners.set(this.#query, () => (this.search = this.#query));
    }
    #take(parts) {
      this.#parts = parts;
      lists.set(this.#query, ask("readQuery", parts.search));
    }
    get searchParams() { return this.#query; }
    toString() { return this.href; }
    toJSON() { return this.href; }
    static canParse(address, base) { try { return Boolean(new URL(address, base)); } catch { return false; } }
    static {
      for (const part of ${JSON.stringify(URL_PARTS)}) Object.defineProperty(this.prototype, part, {
        get() { return this.#parts[part]; },
        set(value) { this.#take(ask("url", this.href, null, part, String(value))); },
      });
    }
  }

  const hasher = (algorithm, key) => {
    const parts = [];
    return {
      update(data, encoding) { parts.push([text(data), encoding]); return this; },
      digest: (encoding = "hex") => ask("digest", algorithm, key, parts, encoding),
    };
  };
  Object.assign(globalThis, {
    URL,
    URLSearchParams,
    atob: (value) => ask("atob", String(value)),
    btoa: (value) => ask("btoa", String(value)),
    base64: { encode: (value) => ask("encode", text(value)), decode: (value) => ask("decode", text(value)) },
    crypto: {
      createHash: (algorithm) => hasher(algorithm, null),
      createHmac: (algorithm, key, { encoding } = {}) => hasher(algorithm, [text(key), encoding]),
      randomUUID: () => ask("uuid"),
    },
  });
})`;
