import { build } from "esbuild";
import { expect, it } from "vitest";
import { TRIGGER_TYPES } from "@/lib/core/trigger-types";
import { definitions } from "@/lib/nodes/definitions";
import { formFor } from "./editor/forms/node-forms";
import { editorOf } from "./editor/triggers/trigger-editors";
import { NODE_KINDS } from "./node-kinds";

it("finds the kind and the form of every registered node type, and no other", () => {
  expect(definitions).toMatchObject(NODE_KINDS);
  expect(Object.keys(NODE_KINDS).sort()).toEqual(Object.keys(definitions).sort());
  expect(Object.keys(definitions).filter((type) => !formFor(type))).toEqual([]);
});

it("finds the fields of every type of trigger", () => {
  expect(new Set(TRIGGER_TYPES.map(editorOf)).size).toBe(TRIGGER_TYPES.length);
});

it("brings no package into a page with the kinds", async () => {
  const { metafile } = await build({
    entryPoints: Object.keys(NODE_KINDS).map(
      (type) => `lib/nodes/${type.replaceAll("_", "-")}/kind.ts`,
    ),
    outdir: "unwritten",
    bundle: true,
    metafile: true,
    write: false,
  });
  const inputs = Object.keys(metafile.inputs);
  expect(inputs).toContain("lib/nodes/http/kind.ts");
  expect(inputs.filter((path) => !path.startsWith("lib/"))).toEqual([]);
});
