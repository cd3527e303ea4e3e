import { expect, it } from "vitest";
import { fileFieldsOf } from "./file-fields";
import { validateInput } from "./validate-input";

const id = "7c9e6679-7425-40de-944b-e07fc1f90ae7";
const file = { type: "file" };
const value = { id, name: "a.txt", media_type: "text/plain", size: 1 };

it.each([
  ["a list", { type: "array", items: file }, [id], "x.0"],
  ["a tuple", { type: "array", items: [{ type: "string" }, file] }, ["text", id], "x.1"],
  ["a map", { type: "object", additionalProperties: file }, { any: id }, "x.any"],
  ["a circular $ref", { $ref: "#" }, { x: { doc: id } }, "x.x.doc"],
  ["one of several shapes", { anyOf: [{ type: "number" }, { items: file }] }, [id], "x.0"],
  ["a field that takes text too", { items: { type: ["string", "file"] } }, ["b", value], "x.1"],
])("finds a file in %s", (_, field, given, path) => {
  const schema = { type: "object", properties: { x: field, doc: file } };
  const checked = validateInput(schema, { x: given });
  expect(checked.ok && fileFieldsOf(schema, checked.value)).toEqual([
    { path, id, mustBeImage: false },
  ]);
});
