import type { Problem } from "@/lib/core/errors";
import { agentsOf, usersOf } from "../document/shared-agents";
import { isWithin } from "../document/wording";
import { goToProblem } from "../state/commands";
import type { EditorStore } from "../state/store";

const wantedProblems = new WeakMap<EditorStore, Problem>();

/** A shared agent's fields are in the panel of any node that uses it. */
export function showProblem(store: EditorStore, problem: Problem): void {
  const { document, selection, selectNode } = store.getState();
  const agentId = Object.keys(agentsOf(document)).find((id) =>
    ["instructions", "llm_config_id"].some((key) => isWithin(problem.path, `agents.${id}.${key}`)),
  );
  const users = agentId === undefined ? [] : usersOf(document, agentId);
  const user = users.find(({ id }) => id === selection.nodes[0]) ?? users[0];
  wantedProblems.set(store, problem);
  if (problem.node_id === null && isWithin(problem.path, "budget")) {
    selectNode(null);
    return store.setState({ dialog: null, focusPath: problem.path });
  }
  goToProblem(store, { ...problem, node_id: problem.node_id ?? user?.id ?? null });
}

/** The problem that was last asked for. One that has no field is shown at its line of the JSON. */
export function wantedProblem(store: EditorStore): Problem | undefined {
  return wantedProblems.get(store);
}
