import { expect, it } from "vitest";
import { parseBody } from "./delivery-body";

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
