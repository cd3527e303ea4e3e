import { expect, it } from "vitest";
import { fileFieldsOf } from "./file-fields";
import { validateInput } from "./validate-input";

const file = { type: "file" };
const value = { id: "a", name: "a.txt", media_type: "text/plain", size: 1 };

it.each([
  ["a list", { type: "array", items: file }, ["a"], "x.0"],
  ["a tuple", { type: "array", items: [{ type: "string" }, file] }, ["text", "a"], "x.1"],
  ["a map", { type: "object", additionalProperties: file }, { any: "a" }, "x.any"],
  ["a circular $ref", { $ref: "#" }, { x: { doc: "a" } }, "x.x.doc"],
  ["one of several shapes", { anyOf: [{ type: "number" }, { items: file }] }, ["a"], "x.0"],
  ["a field that takes text too", { items: { type: ["string", "file"] } }, ["b", value], "x.1"],
])("finds a file in %s", (_, field, given, path) => {
  const schema = { type: "object", properties: { x: field, doc: file } };
  const checked = validateInput(schema, { x: given });
  expect(checked.ok && fileFieldsOf(schema, checked.value)).toEqual([
    { path, id: "a", mustBeImage: false },
  ]);
});
