import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "yaml";
import { packageRoot } from "@/lib/platform/settings/package-root";
import type { Project } from "./editor-fixture";

const FOLDER = path.join(packageRoot(), "examples", "help-desk");

/** Fills a project with the example's workflows and the offline planner. Gives the front door's id. */
export async function copyExample(project: Project): Promise<string> {
  const planner = { name: "Offline planner", api: "offline", default: true };
  await project.api("POST", `/projects/${project.id}/llm-configs`, planner);
  const ids = new Map<string, string>();
  for (const name of readdirSync(FOLDER).filter((file) => file.endsWith(".yaml"))) {
    ids.set(name, await project.create(parse(readFileSync(path.join(FOLDER, name), "utf8"))));
  }
  const frontDoor = ids.get("front-door.yaml")!;
  // Last, as its tests call the others.
  const order = [...[...ids.values()].filter((id) => id !== frontDoor), frontDoor];
  for (const id of order) await project.api("POST", `/workflows/${id}/publish`, {});
  return frontDoor;
}
