import type { z } from "zod";
import type { Json, JsonObject } from "./json";
import type { Shape } from "./shape";

/** What a node brings into any workflow that holds it, or that calls one that does. */
export type NodeTrait = "orchestrates" | "waits_for_person";

/** Keys joined by dots, from the config. `*` stands for every item of a list or object. */
export type ConfigPath = string;

/** A config field that names a workflow, connection, credential or collection of the project. */
export interface LinkField {
  path: ConfigPath;
  kind: "workflow" | "connection" | "credential" | "collection";
  /** The node works without it: the link only mentions it. */
  weak?: boolean;
  /** The node runs this workflow, which must be published and another than its own. */
  runs?: boolean;
  /** The shape of the input that it runs the workflow with. */
  sends?(config: JsonObject): Shape;
}

/** Input fields that are filled from the caller's identity. */
export interface InputBindings {
  /** By field: a reference into `user`. */
  sources: Record<string, string>;
  /** Of the whole input, with these fields. */
  schema: JsonObject;
}

/** A key that a script reads, and the part of its text that spells it. */
export interface ScriptKey {
  name: string | number;
  start: number;
  end: number;
  /** What takes the place of that part when the key has another name. */
  respell: (name: string) => string;
  /** The script sets a key of this name, so it need not be there before. */
  isAssigned?: boolean;
}

export interface ScriptRead {
  root: "input" | "previous" | "nodes" | "vars";
  keys: ScriptKey[];
  line: number;
  /** The value goes where it cannot be followed, so anything inside it may be read. */
  usesAll: boolean;
}

/** A field that reads values in a language of its own. The nodes that it names reach its executor as `outputs`. */
export interface ScriptField {
  /** One key of the config. */
  path: string;
  reads(text: string): ScriptRead[];
  output(text: string): Shape;
  /** The text with a note, which is a problem until the builder removes it. */
  markForReview: (text: string, note: string) => string;
}

/** One thing that a value may be, as known before a run. */
export interface ValueType {
  /** JSON Schema's names. Empty if it is not known. */
  types: string[];
  choices: Json[] | null;
}

export interface ConfigProblem {
  code: string;
  message: string;
  /** Dotted, from the config. */
  path: string;
}

/** The branch that any node but Start and End takes when its step fails. */
export const ERROR_BRANCH = "error";

/** Keys of a team's memory, or `*` for all. */
export type MemoryKeys = readonly string[];

export interface Worker {
  id: string;
  description: string;
  /** Where in the team's memory its result is kept. */
  key: string;
  /** Already narrowed by those of the nodes above it. */
  readKeys: MemoryKeys;
}

/** Added as `team` to the config that the executor of a node that `manages` gets. */
export interface Team {
  workers: Worker[];
  readKeys: MemoryKeys;
}

export const PALETTE_GROUPS = ["Agents", "Flow", "Data and tools"] as const;

/** A config key in the form of a node type that has no form of its own. */
export interface FormField {
  name: string;
  label: string;
  hint?: string;
  placeholder?: string;
}

/**
 * The light part of a definition. Pages load it, so it imports no validator, and its functions take
 * a config as it was typed: any key may hold anything.
 */
export interface NodeKind {
  label: string;
  summary: string;
  /** The names of an icon and of a colour in `components/ui/node-icon.tsx`. */
  look?: { icon: string; tint: string };
  /** `place` orders the types within the group. */
  palette: { group: (typeof PALETTE_GROUPS)[number]; place: number };
  /** What a new node's id is made from. */
  idBase: string;
  initialConfig?: JsonObject;
  /** One line about this node, for its card. */
  summarize(config: JsonObject): string;
  form?: FormField[];

  role?: "start" | "end";
  /** For the End role: it gives the run no output, so it never counts as a second End. */
  alwaysFails?: boolean;
  /** It has no effect and reads nothing that changes, so recovery simply computes it again. */
  pure: boolean;
  traits?: NodeTrait[];
  /** It asks a model, either for an answer or for the worker that runs next. */
  agent?: "answers" | "routes";
  /** Its output is the result of one `context.call`. `writes` tells whether a test needs a stub for it. */
  call?: { writes(config: JsonObject): boolean };

  /** Any node may read its address as `run.callbacks.<its id>`. */
  takesCallback?(config: JsonObject): boolean;

  /** Fields whose values, at any depth, may embed `{{ … }}`. */
  templates?: ConfigPath[];
  /** Roots that only one of its `templates` has, where they hide nodes of the same id. */
  ownRoots?: { path: ConfigPath; names: string[] };
  /** Fields that hold one bare reference. */
  references?: ConfigPath[];
  /** Like `references`, but each must name a Start field or a known output of a node upstream. */
  sources?: ConfigPath[];
  links?: LinkField[];
  /** The list of the ids of the nodes that it runs itself. They have no edges. */
  manages?: ConfigPath;
  /** Other fields that hold the id of a node. */
  nodeIds?: ConfigPath[];
  /** Its `agent_id` names one of the document's `agents`, which adds to its `instructions` and `llm_config_id`. */
  sharesAgent?: boolean;

  output(config: JsonObject): Shape;
  /** If builders name its outputs: the config in which the one at `path` is called `to`. */
  renameOutput?: (config: JsonObject, path: (string | number)[], to: string) => JsonObject;
  /** The names that its outgoing edges choose from. Absent: its edges carry none. */
  branches?(config: JsonObject): string[];
  /** What an outgoing edge that names no branch stands for. */
  defaultBranch?: string;
  /** Taking a branch that has no edge fails its step. */
  mustHandleBranches?: boolean;
  /** With no manager and no edge onward, it ends the run as an End does. */
  mayEndRun?: boolean;
  /** It does no work but choosing an edge, so it cannot be in a team. */
  onlyRoutes?: boolean;
}

/** What stands for a type that this release does not have, so that its edges still count. */
export const UNKNOWN_KIND: NodeKind = {
  label: "",
  summary: "",
  palette: { group: "Flow", place: 0 },
  idBase: "node",
  summarize: () => "Unknown node type",
  pure: false,
  output: () => ({}),
};

/** A node type's kind, with what needs a validator or a parser. It imports nothing of Node's. */
export interface NodeDefinition<Config = unknown> extends NodeKind {
  config: z.ZodType<Config>;
  check?(config: Config): ConfigProblem[];
  /** A check of a draft that needs to know what a bare reference may give. */
  checkTypes?(config: Config, typesOf: (reference: string) => ValueType[]): ConfigProblem[];
  script?: ScriptField;
  /** If it needs structured output: the connection that it asks, null being the default. */
  structuredOutputFrom?(config: Config): { connection: string | null; path: ConfigPath } | null;
  /** For the Start role: the JSON Schema of what a caller sends, which leaves out the bound fields. */
  inputSchema?(config: Config): JsonObject;
  inputBindings?(config: Config): InputBindings | null;
  /** It does not wait for the workflows that it starts. */
  detaches?(config: Config): boolean;
}

export type NodeDefinitions = Record<string, NodeDefinition>;
