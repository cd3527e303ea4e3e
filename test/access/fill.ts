// Puts real things in the place of a row's `{name}`s.
import type { Row } from "./row";
import { DERIVED, FRESH, LASTING, type Scene } from "./things";

export type Made = Map<string, unknown>;

const NAME = /\{(\w+)\}/g;
const lasting: Made = new Map();

async function thing(name: string, scene: Scene, fresh: Made): Promise<unknown> {
  // It depends on who asks, and sharing it would let an admin delete the table's own project.
  if (name === "spareProject") return make(name, scene, fresh);
  const made = name in FRESH ? fresh : lasting;
  const key = name.startsWith("own") ? `${name} ${scene.owner.name}` : name;
  if (!made.has(key)) made.set(key, await make(name, scene, fresh));
  return made.get(key);
}

async function make(name: string, scene: Scene, fresh: Made): Promise<unknown> {
  const maker = FRESH[name] ?? LASTING[name];
  if (maker) return maker(scene);
  if (!DERIVED[name]) throw new Error(`There is no {${name}} in things.ts.`);
  const [from, derive] = DERIVED[name];
  return derive(String(await thing(from, scene, fresh)), scene);
}

/** Requests that are given the same `fresh` are about the same things. */
export async function fill(row: Row, scene: Scene, fresh: Made): Promise<Row> {
  const text = JSON.stringify(row);
  const values: Made = new Map();
  for (const [, name] of text.matchAll(NAME)) values.set(name!, await thing(name!, scene, fresh));
  const filled = JSON.parse(text.replace(NAME, (_, name) => String(values.get(name))));
  return row.body instanceof FormData ? { ...filled, body: row.body } : filled;
}
