import type { Page } from "@playwright/test";
import type { N8n } from "./n8n-editor";
import { compare, type Side, type Times } from "./figures";
import { createGrid, drawn, zoomToFit } from "./grid";
import type { Site } from "./site";
import { shownAt, timeOpening } from "./timing";

const SIZE = 300;

async function open(page: Page, url: string, library: "react-flow" | "vue-flow"): Promise<Times> {
  const first = await timeOpening(page, url, drawn(library, 2));
  // n8n zooms to fit by itself.
  if (library === "react-flow") await zoomToFit(page);
  return {
    [`Opening ${SIZE} nodes, until the first are drawn`]: first,
    [`Opening ${SIZE} nodes, until all are drawn`]: await shownAt(page, drawn(library, SIZE)),
  };
}

export async function openWorkflow(site: Site, n8n?: N8n): Promise<void> {
  const { url } = await createGrid(site, SIZE);
  const sides: Side[] = [
    { name: "Switchboard", measure: () => site.afresh((page) => open(page, url, "react-flow")) },
  ];
  if (n8n) {
    const theirs = await n8n.createGrid(SIZE);
    sides.push({
      name: `n8n ${n8n.version}`,
      measure: () => n8n.afresh((page) => open(page, theirs, "vue-flow")),
    });
  }
  await compare(...sides);
}
