import type { Page } from "@playwright/test";
import { line, set } from "@/test/documents";
import type { Site } from "./site";
import type { Sight } from "./timing";

const COLUMNS = 15;

/** In rows, so that the canvas can zoom out far enough to show 500 nodes. */
export function placeOf(index: number): { x: number; y: number } {
  return { x: (index % COLUMNS) * 256, y: Math.floor(index / COLUMNS) * 128 };
}

/** Start, Set nodes with two references each, and End, one after another. */
export function grid(size: number): object {
  const steps = Array.from({ length: size - 2 }, (_, index) =>
    set(`s${index + 1}`, { asked: "{{ input.message }}", message: "{{ previous.message }}" }),
  );
  const document: { nodes: object[] } = line(`Grid of ${size}`, steps);
  const nodes = document.nodes.map((node, index) => ({ ...node, position: placeOf(index) }));
  return { ...document, nodes };
}

export async function createGrid(site: Site, size: number): Promise<{ id: string; url: string }> {
  const { id } = await site.post(`/projects/${site.projectId}/workflows`, grid(size));
  return { id, url: `${site.home}/workflows/${id}` };
}

/** A line of so many nodes, with its edges. Vue Flow names its classes as React Flow does. */
export function drawn(library: "react-flow" | "vue-flow", count: number): Sight[] {
  return [
    { selector: `.${library}__node`, count },
    { selector: `.${library}__edge`, count: count - 1 },
  ];
}

/** A large workflow opens at its Start, and only the nodes in view are drawn. */
export function zoomToFit(page: Page): Promise<void> {
  return page.getByRole("region", { name: "Canvas" }).getByRole("button", { name: /fit/i }).click();
}
