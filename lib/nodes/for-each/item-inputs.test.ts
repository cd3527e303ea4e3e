import { expect, it } from "vitest";
import { end, fields, forEach, line, set, start } from "@/test/documents";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();
const list = start(fields({ list: "array", city: "string" }));

it("maps each item to an input, where an item that lacks a field fails alone", async () => {
  const project = await api.project();
  await project.publish(line("Echo", [start({ type: "object" }), end("{{ input }}")]));
  const input = { id: "{{ item.id }}", place: "{{ index }} in {{ input.city }}" };
  // Outside the mapping, `item` is still the node of that id.
  const each = forEach("echo", {
    source: "item.rows",
    item_field: null,
    input,
    on_item_error: "continue",
  });
  const document = line("Each", [list, set("item", { rows: "{{ input.list }}" }), each]);
  const { output } = await project.run(document, {
    city: "Köln",
    list: [{ id: 1 }, {}, { id: "{{ user }}" }],
  });
  expect(output.results).toEqual([
    { id: 1, place: "0 in Köln" },
    null,
    { id: "{{ user }}", place: "2 in Köln" },
  ]);
  expect(output.errors).toMatchObject([{ index: 1, code: "reference_not_found" }]);

  const { problems } = await project.draft(
    line("Wrong", [list, forEach("echo", { source: "item.rows", input })]),
  );
  expect(problems.map(({ path }) => path).sort()).toEqual(["config.item_field", "config.source"]);
});
