import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Redactor } from "./redactor";

const SECRET = "p4ss/W+rd\"<&>' \\é%41?~~~>>>";
const redactor = new Redactor([SECRET]);

const each = (text, write) => text.replace(/[^]/g, (it) => write(it.charCodeAt(0)));
const hex = (code, width) => code.toString(16).padStart(width, "0");
const NAMES = { '"': "quot", "<": "lt", ">": "gt", "&": "amp", "'": "#39", é: "eacute" };
const ESCAPINGS = {
  plain: (text) => text,
  json: (text) => JSON.stringify(text).slice(1, -1).replaceAll("/", "\\/"),
  unicode: (text) => each(text, (code) => `\\u${hex(code, 4).toUpperCase()}`),
  percent: encodeURIComponent,
  form: (text) => new URLSearchParams({ a: text }).toString().slice(2),
  html: (text) => text.replace(/["<>&'é]/g, (it) => `&${NAMES[it]};`),
  numbered: (text) => each(text, (code) => `&#x${hex(code, 2)};`),
};

function body(content, contentType = "application/json", by = redactor) {
  const bytes = Buffer.from(content);
  return by.reply({ status: 200, headers: { "content-type": contentType }, bytes });
}
const textOf = ({ bytes }) => Buffer.from(bytes).toString();

describe("redaction", () => {
  it("sees through any escaping inside any other, and keeps what is around it", () => {
    for (const [outer, wrap] of Object.entries(ESCAPINGS)) {
      for (const [inner, escape] of Object.entries(ESCAPINGS)) {
        const text = `%20\\n&amp;${wrap(escape(SECRET))}&#128512;%20`;
        expect(redactor.text(text), `${inner} in ${outer}`).toBe(
          "%20\\n&amp;[redacted]&#128512;%20",
        );
        const json = JSON.stringify([text]);
        expect(JSON.parse(textOf(body(json)))).toEqual(["%20\\n&amp;[redacted]&#128512;%20"]);
      }
    }
  });

  it.each(["base64", "base64url"])(
    "finds %s at every alignment, wrapped or encoded",
    (encoding) => {
      for (const before of ["", "a", "ab", "abc"]) {
        const encoded = Buffer.from(`${before}${SECRET}!`).toString(encoding);
        for (const text of [
          encoded,
          encodeURIComponent(encoded),
          encoded.replace(/.{16}/g, "$&\n"),
        ]) {
          expect(redactor.text(text)).toMatch(/^.{0,4}\[redacted\].{0,12}$/s);
        }
      }
    },
  );

  const echo = JSON.stringify({ name: "Zoë", key: SECRET });
  it.each([
    ["UTF-16 with a mark", Buffer.from(`\ufeff${echo}`, "utf16le"), ""],
    ["big-endian UTF-16", Buffer.from(echo, "utf16le").swap16(), "; charset=utf-16be"],
    ["Latin-1", Buffer.from(echo, "latin1"), "; charset=iso-8859-1"],
    ["UTF-8 that claims to be UTF-16", Buffer.from(echo), "; charset=utf-16"],
  ])("reads %s, and gives it back as UTF-8", (_, bytes, charset) => {
    const reply = body(bytes, `application/json${charset}`);
    expect(JSON.parse(textOf(reply))).toEqual({ name: "Zoë", key: "[redacted]" });
    expect(reply.headers["content-type"]).toBe(`application/json${charset && "; charset=utf-8"}`);
  });

  it("changes only the secret in Latin-1 that is not declared", () => {
    const { bytes } = body(Buffer.from(echo, "latin1"), "application/json");
    expect(JSON.parse(bytes.toString("latin1"))).toEqual({ name: "Zoë", key: "[redacted]" });
  });

  it("reads UTF-16 that is not declared", () => {
    const reply = body(Buffer.from(`key ${SECRET}.`, "utf16le"), "text/plain");
    expect(textOf(reply).replaceAll("\0", "")).toBe("key [redacted].");
  });

  it("leaves a body without the secret byte for byte", () => {
    const bytes = Buffer.from([0xff, 0xfe, 0x00, 0xd8, 0x25, 0x34, 0x31]);
    expect(body(bytes, "image/png").bytes).toEqual(bytes);
  });

  it("turns a number that holds the secret into text, and keeps other numbers as written", () => {
    const reply = body('{"pin": 4711, "id": 12345678901234567890}', "", new Redactor(["4711"]));
    expect(textOf(reply)).toBe('{"pin": "[redacted]", "id": 12345678901234567890}');
  });

  it("keeps JSON valid and free of the secret, whatever both are made of", () => {
    const unit = fc.constantFrom(...'ab"\\/,:{}[]%&;#u0n1 é\n');
    const text = (minLength) => fc.string({ unit, minLength });
    const property = fc.property(text(4), text(0), text(0), (secret, before, after) => {
      const echoed = before + secret + after;
      const json = JSON.stringify({ [echoed]: [echoed, before, after] });
      const redacted = JSON.parse(textOf(body(json, "", new Redactor([secret]))));
      const texts = Object.entries(redacted).flat(2);
      expect(texts).toHaveLength(4);
      for (const it of texts) expect(it.split("[redacted]").join("\0")).not.toContain(secret);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
