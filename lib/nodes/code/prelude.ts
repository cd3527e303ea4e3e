/**
 * Runs in the sandbox before the builder's code, and gives the function that runs that code. What
 * that resolves to is JSON text, or `{ fault }` with the rest of "The code returned …".
 * Nothing here is a defence: the code can tamper with all of it, and the host checks what it gets.
 */
export const PRELUDE = String.raw`(function (read, print, quote, a, b, c, d) {
  const { parse, stringify } = JSON;
  const define = Object.defineProperty;
  for (const name of ["input", "previous", "nodes", "vars", "user"]) {
    const set = (value) => (define(globalThis, name, { value, writable: true }), value);
    define(globalThis, name, { configurable: true, get: () => set(parse(read(name))), set });
  }

  JSON.parse = (given, reviver) => {
    const text = String(given);
    const quoted = /\d{8}|\d[eE]/.test(text) && quote(text);
    // As it came first, since quotes could mend broken JSON.
    if (quoted) parse(text);
    return parse(quoted || text, reviver);
  };

  // QuickJS seeds from the clock, which two sandboxes can share. This is the sfc32 generator.
  Math.random = () => {
    const sum = (a + b + (d = (d + 1) | 0)) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 2 ** 32;
  };

  const readable = (_, value) => {
    if (value instanceof Map || value instanceof Set) return [...value];
    const isOdd = typeof value === "bigint" || value !== value || value instanceof Error;
    return isOdd ? String(value) : value;
  };
  const show = (value) => {
    if (typeof value !== "object" || value instanceof Error) return String(value);
    try { return stringify(value, readable); } catch { return "[an object that holds itself]"; }
  };
  let hasRoom = true;
  const printer = (level) => (...values) => {
    hasRoom &&= print(level, stringify(values.map(show).join(" ").slice(0, 10000)));
  };
  globalThis.console = { warn: printer("warn"), error: printer("error") };
  for (const name of ["log", "info", "debug", "dir", "table"]) console[name] = printer("log");

  const unfit = (value) => {
    const type = typeof value;
    if (type === "number") return isFinite(value) ? null : String(value);
    if (type === "function" || type === "symbol") return "a " + type;
    if (type !== "object") return null;
    if (value instanceof Promise) return "a Promise that was not awaited";
    const kind = [Map, Set, RegExp].find((it) => value instanceof it);
    return kind ? "a " + kind.name : null;
  };
  // Between these two sizes, a number is written with more digits than it holds.
  const isRounded = (value) => typeof value === "number" && Math.abs(value) >= 2 ** 53
    && Math.abs(value) < 1e21 && Number(value.toPrecision(15)) !== value;
  const write = (result) => {
    if (typeof result !== "object" || result === null || Array.isArray(result) || unfit(result)) {
      const what = result === undefined ? "nothing" : result === null ? "null"
        : Array.isArray(result) ? "a list" : unfit(result) ?? "a " + typeof result;
      return { fault: what + ". It must return an object, as in: return { total: 3 };" };
    }
    const holders = [];
    const keys = [];
    let fault;
    const text = stringify(result, function (key, value) {
      if (fault) return;
      while (holders.length > 0 && holders[holders.length - 1] !== this) holders.pop(), keys.pop();
      const nests = typeof value === "object" && value !== null;
      if (holders.length > 1000) return void (fault = "objects that are nested too deeply.");
      if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
      const what = nests && holders.includes(value) ? "a circular reference"
        : value === null && this[key] instanceof Date ? "an invalid date" : unfit(value);
      if (what || isRounded(value)) {
        const place = " at " + [...keys.slice(1), key].join(".").slice(0, 200);
        return void (fault = what ? what + place + ", which JSON cannot hold."
          : value + place + ", which may have lost digits. Use a BigInt or text, or round it to 15 digits.");
      }
      if (nests) holders.push(value), keys.push(key);
      return value;
    });
    return fault ? { fault } : text;
  };
  return async (body) => write(await body());
})`;
