import { expect, type Locator, type Page } from "@playwright/test";
import type { WorkflowView } from "@/lib/projects/views";
import { onConsoleError } from "./console-errors";
import { test as base } from "./product-fixture";
import type { Product } from "./server";

/** A new project, reached through the REST API. */
export class Project {
  id = "";
  /** What the browser has logged as errors. A test that expects some takes them out. */
  consoleErrors: string[] = [];

  constructor(private readonly product: Pick<Product, "url" | "adminKey">) {}

  async api(method: string, path: string, body?: object) {
    const response = await fetch(`${this.product.url}/api/v1${path}`, {
      method,
      headers: {
        authorization: `Bearer ${this.product.adminKey}`,
        "content-type": "application/json",
      },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    expect(response.ok, text).toBe(true);
    return text ? JSON.parse(text) : null;
  }

  async create(document: object, { published = false } = {}): Promise<string> {
    const { id } = await this.api("POST", `/projects/${this.id}/workflows`, document);
    if (published) await this.api("POST", `/workflows/${id}/publish`, {});
    return id;
  }

  async visit(page: Page, path = ""): Promise<void> {
    onConsoleError(page, (text) => this.consoleErrors.push(text));
    await page.goto(`${this.product.url}/projects/${this.id}${path}`);
  }

  /** Creates the workflow and opens its editor. */
  async edit(page: Page, document: object, options = { published: false }): Promise<string> {
    const id = await this.create(document, options);
    await this.visit(page, `/workflows/${id}`);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    return id;
  }

  workflow(id: string): Promise<WorkflowView> {
    return this.api("GET", `/workflows/${id}`);
  }

  async draft(id: string) {
    return (await this.api("GET", `/workflows/${id}`)).draft;
  }

  async config(id: string, nodeId: string) {
    return (await this.draft(id)).nodes.find((node: { id: string }) => node.id === nodeId)?.config;
  }

  /** The edges, each as `source:branch>target`. */
  async wiring(id: string): Promise<string[]> {
    const edges: Record<string, string>[] = (await this.draft(id)).edges;
    return edges.map((it) => `${it.source}${it.branch ? `:${it.branch}` : ""}>${it.target}`).sort();
  }
}

export const test = base.extend<{ project: Project }>({
  project: async ({ product }, provide) => {
    const project = new Project(product);
    project.id = (await project.api("POST", "/projects", { name: "Editing" })).id;
    await provide(project);
    expect(project.consoleErrors).toEqual([]);
  },
});

/** Start, the given nodes and End, in a line and without positions. */
export function chain(name: string, ...nodes: { id: string; type: string; config?: object }[]) {
  const all = [{ id: "start", type: "start" }, ...nodes, { id: "end", type: "end" }];
  const edges = all.slice(1).map(({ id }, index) => ({ source: all[index]!.id, target: id }));
  return { name, nodes: all, edges };
}

/** Drags with the mouse, in small steps, to the middle of an element or by an offset. */
export async function drag(page: Page, from: Locator, to: Locator | { x: number; y: number }) {
  const middle = async (element: Locator) => {
    const { x, y, width, height } = (await element.boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
  };
  await from.hover();
  const start = await middle(from);
  const end = "x" in to ? { x: start.x + to.x, y: start.y + to.y } : await middle(to);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 12 });
  await page.mouse.up();
}
