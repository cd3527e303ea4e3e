import { expect, it } from "vitest";
import { renameProperty } from "@/lib/core/workflow/input-schema";
import { removeField, setFieldType } from "./schema-fields";

const schema = {
  type: "object",
  additionalProperties: false,
  required: ["city"],
  properties: { city: { type: "string", minLength: 2 }, days: { type: "integer" } },
};

it("renames a field in its place, still required and with its other keywords", () => {
  const renamed = renameProperty(schema, ["city"], "town");
  expect(renamed).toMatchObject({ additionalProperties: false, required: ["town"] });
  expect(Object.entries(renamed.properties!)).toEqual([
    ["town", { type: "string", minLength: 2 }],
    ["days", { type: "integer" }],
  ]);
});

it("no longer requires a field that was removed", () => {
  expect(removeField(schema, "city")).toEqual({
    type: "object",
    additionalProperties: false,
    properties: { days: { type: "integer" } },
  });
});

it("drops only the choices and the default that a new type would refuse", () => {
  const field = { type: "number", enum: [1, 1.5], default: 1.5, minimum: 0 };
  expect(setFieldType(field, "integer")).toEqual({ type: "integer", enum: [1], minimum: 0 });
});
