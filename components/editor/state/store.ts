import { createStore, type StoreApi } from "zustand";
import type { Problem } from "@/lib/core/errors";
import type { StepView } from "@/lib/core/execution-views";
import type { JsonObject } from "@/lib/core/json";
import type { TestResult } from "@/lib/features/testing/views";
import type { WorkflowView } from "@/lib/projects/views";
import { asDraft } from "../document/drawable";
import type { Edit } from "../document/edits";
import type { Placement, Selection } from "../document/insert-node";
import { storeLayout } from "../document/layout";
import { notesOf } from "../document/notes";
import { isWithin } from "../document/wording";
import type { CanvasHandle } from "./canvas-handle";
import { draw, type Drawing } from "./drawing";
import { NO_HISTORY, rebase, record, travel, type History } from "./history";
import { currentTexts, type Typed } from "./unfinished";

export type WorkflowFacts = Omit<WorkflowView, "draft">;

interface SaveFailure {
  message: string;
  /** False when trying the same draft again cannot help. */
  retrying: boolean;
}

export interface KnownResult extends TestResult {
  /** The draft that was tested. */
  draft: JsonObject;
}

export interface EditorState extends Drawing, Typed {
  /** What the server last said. `draft` was made from its `revision`. */
  workflow: WorkflowFacts;
  /** The draft that the server holds at that revision, if it is known. */
  savedDraft: JsonObject | null;
  saveFailure: SaveFailure | null;
  /** What somebody else saved meanwhile. Saving rests until the builder has chosen. */
  conflict: WorkflowView | null;
  /** The workflow is no longer there. */
  isGone: boolean;
  history: History;
  selection: Selection;
  /** A request to bring a node into view, or the whole workflow. Each is a new object. */
  reveal: { nodeId: string | null } | null;
  /** A request to put the cursor in a field of the panel, cleared once it is met. */
  focusPath: string | null;
  drawer: "test" | "tests" | "problems" | "author" | null;
  /** The test in the Tests tab, and a request to put the cursor in one of its fields. */
  shownTest: { index: number; path?: string };
  testResults: readonly KnownResult[];
  dialog: "publish" | "versions" | "json" | "conflict" | "shortcuts" | "proposal" | null;
  /** The search is open, and a node that is picked in it goes here. */
  search: Placement | null;
  canvas: CanvasHandle | null;
  /** The key of the edge that a palette item is held over. */
  dropEdge: string | null;
  /** The note that is being typed into. */
  openNote: number | null;
  /** The status of each node's step in the test run on show. */
  steps: ReadonlyMap<string, StepView>;
  /** The keys of the edges that it went along. */
  travelled: ReadonlySet<string>;

  edit: (edit: Edit, group?: string) => void;
  /** An edit of the graph, before which every node gets the position where it is shown. */
  editGraph: (edit: Edit, group?: string) => void;
  replaceDraft: (draft: JsonObject, group?: string) => void;
  /** Shows what somebody else saved, which no undo takes back. */
  takeIn: (draft: JsonObject) => void;
  travel: (direction: "undo" | "redo") => void;
  selectNode: (id: string | null) => void;
}

export type EditorStore = StoreApi<EditorState>;

export const NO_SELECTION: Selection = { nodes: [], edges: [] };

export function createEditorStore({ draft, ...workflow }: WorkflowView): EditorStore {
  return createStore<EditorState>()((set, get) => {
    function show(next: JsonObject, history: History): void {
      const drawing = draw(next, get());
      set({ ...drawing, history, selection: stillSelected(get(), drawing) });
    }

    return {
      ...draw(draft),
      workflow,
      savedDraft: draft,
      saveFailure: null,
      conflict: null,
      isGone: false,
      unfinished: [],
      unapplied: null,
      history: NO_HISTORY,
      selection: NO_SELECTION,
      reveal: null,
      focusPath: null,
      drawer: null,
      shownTest: { index: 0 },
      testResults: [],
      dialog: null,
      search: null,
      canvas: null,
      dropEdge: null,
      openNote: null,
      steps: new Map(),
      travelled: new Set(),

      edit: (edit, group) => {
        const { isDrawable, document, replaceDraft } = get();
        if (isDrawable) replaceDraft(asDraft(edit(document)), group);
      },
      editGraph: (edit, group) =>
        get().edit((document) => edit(storeLayout(get().layout)(document)), group),
      replaceDraft: (next, group) => {
        const { draft: current, history } = get();
        if (next !== current) show(next, record(history, current, group, Date.now()));
      },
      takeIn: (next) => show(next, rebase(get().history, get().draft, next)),
      travel: (direction) => {
        const arrived = travel(get().history, get().draft, direction);
        if (arrived) show(arrived.draft, arrived.history);
      },
      selectNode: (id) =>
        set({ selection: id === null ? NO_SELECTION : { nodes: [id], edges: [] } }),
    };
  });
}

function stillSelected(
  { selection, document: before }: EditorState,
  { nodes, document }: Drawing,
): Selection {
  // Notes are known by their places, which shift when one comes or goes.
  if (selection.notes?.length && notesOf(before).length !== notesOf(document).length)
    return NO_SELECTION;
  const kept = selection.nodes.filter((id) => nodes.has(id));
  return kept.length === selection.nodes.length ? selection : { ...selection, nodes: kept };
}

export function isUnsaved({ draft, savedDraft }: EditorState): boolean {
  return draft !== savedDraft;
}

export function problemsOf(state: EditorState): readonly Problem[] {
  const { workflow } = state;
  const unfinished = currentTexts(state);
  return unfinished.length === 0 ? workflow.problems : [...unfinished, ...workflow.problems];
}

export function isInTests({ node_id, path }: Problem): boolean {
  return node_id === null && isWithin(path, "tests");
}

/** A fault in a test stops a publish, and never a run. */
export function stops(state: EditorState, purpose: "run" | "publish"): boolean {
  return problemsOf(state).some((problem) => purpose === "publish" || !isInTests(problem));
}
