import { expect, it } from "vitest";
import { useTestDatabase } from "@/test/database";
import { parseBody } from "./delivery-body";

useTestDatabase();

const form = (body, charset = "") =>
  parseBody(`application/x-www-form-urlencoded${charset}`, [Buffer.from(body, "latin1")]);

it.each([
  ["; charset=windows-1252", "city=K%F6ln+%80%26", "Köln €&"],
  ["; charset=windows-1252", "city=K\xf6ln", "Köln"],
  ["; charset=shift_jis", "city=%83e%83X%83g", "テスト"],
  ["", "city=K%C3%B6ln%2B5%", "Köln+5%"],
])("reads a form%s with %s", async (charset, body, city) => {
  expect((await form(body, charset)).fields).toEqual([["city", city]]);
});

it("refuses a form whose bytes are not in its charset", async () => {
  await expect(form("city=K%F6ln")).rejects.toMatchObject({ code: "invalid_encoding" });
});

const part = (name, text, more = "") =>
  `--b\r\nContent-Disposition: form-data; name="${name}"${more}\r\n\r\n${text}\r\n`;
const typed = (charset) => `\r\nContent-Type: text/plain; charset=${charset}`;
const multipart = (...parts) =>
  parseBody("multipart/form-data; boundary=b", [
    Buffer.from(`${parts.join("")}--b--\r\n`, "latin1"),
  ]);

it("reads each field of a multipart form in the charset of its part, or of the form", async () => {
  const { fields } = await multipart(
    part("price", "5 \x80", typed("windows-1252")),
    part("file", "\xff", '; filename="a.bin"'),
    part("empty", ""),
    part("word", "\x83e\x83X\x83g", typed("shift_jis")),
    part("city", "K\xc3\xb6ln"),
  );
  expect(Object.fromEntries(fields)).toEqual({
    price: "5 €",
    empty: "",
    word: "テスト",
    city: "Köln",
  });
  const named = await multipart(part("_charset_", "windows-1252"), part("city", "K\xf6ln"));
  expect(named.fields[1]).toEqual(["city", "Köln"]);
  await expect(multipart(part("city", "K\xf6ln"))).rejects.toMatchObject({
    code: "invalid_encoding",
  });
});
