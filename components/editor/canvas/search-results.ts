import { kindOf } from "@/components/node-kinds";
import { configOf } from "@/lib/core/workflow/config-keys";
import type { Placement } from "../document/insert-node";
import { nodeName } from "../document/node-name";
import type { EditorSession } from "../editor-context";
import { addNode } from "../state/commands";
import { goToNode } from "../state/selection-commands";
import { SHORTCUTS } from "./keys/shortcuts";
import { offeredTypes } from "./node-offer";

const MOST_IN_A_GROUP = 30;

export interface Result {
  key: string;
  label: string;
  detail?: string;
  /** Of the node, for its icon. */
  type?: string;
  chord?: string;
  run: () => unknown;
}

interface ResultGroup {
  heading: string;
  results: Result[];
}

/** The best match comes first, in its group and among groups. A search for a place only adds. */
export function findResults(
  session: EditorSession,
  place: Placement,
  query: string,
): ResultGroup[] {
  const isOpenEnded = Object.keys(place).length === 0;
  const groups = [
    { heading: "Add", results: additions(session, place) },
    { heading: "Go to", results: isOpenEnded ? destinations(session) : [] },
    { heading: "Commands", results: isOpenEnded ? commands(session) : [] },
  ];
  const search = query.trim().toLowerCase();
  return groups
    .map(({ heading, results }) => {
      const ranked = results
        .map((result) => ({ result, score: scoreOf(result, heading, search) }))
        .filter(({ score }) => score > 0)
        .sort((one, other) => other.score - one.score)
        .slice(0, MOST_IN_A_GROUP);
      return { heading, results: ranked.map(({ result }) => result), best: ranked[0]?.score ?? 0 };
    })
    .filter(({ best }) => best > 0)
    .sort((one, other) => other.best - one.best);
}

function scoreOf({ key, label, detail = "" }: Result, heading: string, search: string): number {
  const name = label.toLowerCase();
  const all = `${heading} ${name} ${key} ${detail}`.toLowerCase();
  const hasAllWords = search.split(/\s+/).every((word) => all.includes(word));
  return (
    [hasAllWords, name.includes(search), name.startsWith(search), name === search].lastIndexOf(
      true,
    ) + 1
  );
}

function additions({ store }: EditorSession, place: Placement): Result[] {
  return offeredTypes(store.getState().document, place).map((type) => ({
    key: type,
    type,
    label: kindOf(type).label,
    detail: kindOf(type).summary,
    run: () => addNode(store, type, place),
  }));
}

function destinations({ store }: EditorSession): Result[] {
  return store.getState().document.nodes.map((node) => ({
    key: node.id,
    type: node.type,
    label: nodeName(node),
    detail: kindOf(node.type).summarize(configOf(node)),
    run: () => goToNode(store, node.id),
  }));
}

function commands(session: EditorSession): Result[] {
  return Object.values(SHORTCUTS)
    .flat()
    .flatMap(({ label, chords, run, isKeyOnly }) =>
      run && !isKeyOnly ? { key: label, label, chord: chords[0], run: () => run(session) } : [],
    );
}
