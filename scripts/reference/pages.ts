import { format } from "prettier";
import { nodesPage } from "./nodes-page";
import { routesPage } from "./routes-page";

const NOTICE = "<!-- Written by `npm run reference`. Edit the schemas, not this page. -->";

const PAGES = { "docs/reference/nodes.md": nodesPage, "docs/reference/routes.md": routesPage };

/** The pages of the manual that come from the schemas. */
export function referencePages(): Promise<[file: string, text: string][]> {
  return Promise.all(
    Object.entries(PAGES).map(async ([file, blocks]): Promise<[string, string]> => {
      return [file, await format([NOTICE, ...blocks()].join("\n\n"), { parser: "markdown" })];
    }),
  );
}
