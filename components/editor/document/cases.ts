import { listOf, objectOf, textOf, type Json, type JsonObject } from "@/lib/core/json";
import type { DocumentEdge, WorkflowDocument } from "@/lib/core/workflow/document";
import { NEW_RULE, RESERVED_BRANCHES } from "@/lib/nodes/condition/kind";
import { edgesOf } from "./drawable";
import { setConfigKey, type Edit } from "./edits";

export function caseNames(cases: Json[]): string[] {
  return cases.map((it) => textOf(objectOf(it).id));
}

export function newCase(cases: Json[]): JsonObject {
  const taken = new Set(caseNames(cases));
  let number = cases.length + 1;
  while (taken.has(`case_${number}`)) number++;
  return { id: `case_${number}`, rules: [NEW_RULE] };
}

/** The case's edges take its new name. */
export function renameCase(nodeId: string, index: number, name: string): Edit {
  return (document) => {
    const cases = casesOf(document, nodeId);
    const owns = ownership(nodeId, cases, index);
    const renamed = cases.with(index, { ...objectOf(cases[index]), id: name });
    const edges = edgesOf(document).map((edge) => (owns(edge) ? { ...edge, branch: name } : edge));
    return setConfigKey(nodeId, "cases", renamed)({ ...document, edges });
  };
}

/** The case's edges go with it. */
export function removeCase(nodeId: string, index: number): Edit {
  return (document) => {
    const cases = casesOf(document, nodeId);
    const owns = ownership(nodeId, cases, index);
    const edges = edgesOf(document).filter((edge) => !owns(edge));
    return setConfigKey(nodeId, "cases", cases.toSpliced(index, 1))({ ...document, edges });
  };
}

function casesOf(document: WorkflowDocument, nodeId: string): Json[] {
  return listOf(document.nodes.find(({ id }) => id === nodeId)?.config?.cases);
}

/** A case that wrongly shares its name with another branch leaves the edges to that one. */
function ownership(nodeId: string, cases: Json[], index: number): (edge: DocumentEdge) => boolean {
  const names = caseNames(cases);
  const others = new Set([...names.toSpliced(index, 1), ...RESERVED_BRANCHES]);
  return ({ source, branch }) =>
    source === nodeId && branch === names[index] && !others.has(branch ?? "");
}
