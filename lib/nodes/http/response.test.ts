import { expect, it } from "vitest";
import { parseBody } from "./response";

it.each([
  ["charset=windows-1252", "5 \x80 \x93net\x94", "5 € “net”"],
  ['charset="ISO-8859-1"', "5 \x80", "5 €"],
  ["charset=shift_jis", "\x93\x8c\x8b\x9e", "東京"],
  ["charset=utf-8", "Z\xc3\xbcrich \xff", "Zürich \ufffd"],
  ["charset=none", "Z\xc3\xbcrich \xff", "Zürich \ufffd"],
])("reads a reply with %s as it was sent", (charset, bytes, text) => {
  expect(parseBody(Buffer.from(bytes, "latin1"), `text/plain; ${charset}`)).toBe(text);
});
