import { z } from "zod";
import type { JsonObject } from "./json";
import { closedObject } from "./parse";

/** What a node brings into any workflow that holds it, or that calls one that does. */
export type NodeTrait = "orchestrates" | "waits_for_person";

/** Keys joined by dots, from the config. `*` stands for every item of a list or object. */
export type ConfigPath = string;

/** A config field that names a workflow, connection or credential of the project. */
export interface LinkField {
  path: ConfigPath;
  kind: "workflow" | "connection" | "credential";
  /** The node works without it: the link only mentions it. */
  weak?: boolean;
  /** The node runs this workflow, which must be published and another than its own. */
  runs?: boolean;
}

/** Input fields that are filled from the caller's identity. */
export interface InputBindings {
  /** By field: a reference into `user`. */
  sources: Record<string, string>;
  /** Of the whole input, with these fields. */
  schema: JsonObject;
}

/** A field that names nodes in a language of its own. Those that are upstream reach its executor as `outputs`. */
export interface ScriptField {
  path: ConfigPath;
  /** "all" if the text does not tell which. */
  reads(text: string): string[] | "all";
  rename(text: string, from: string, to: string): string;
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

/** All that the validator, the engine and the editor know of a node type. Browser-safe. */
export interface NodeDefinition<Config = unknown> {
  label: string;
  summary: string;
  config: z.ZodType<Config>;
  role?: "start" | "end";
  /** It has no effect and reads nothing that changes, so recovery simply computes it again. */
  pure: boolean;
  traits?: NodeTrait[];
  /** Fields whose values, at any depth, may embed `{{ … }}`. */
  templates?: ConfigPath[];
  /** Fields that hold one bare reference. */
  references?: ConfigPath[];
  /** Like `references`, but each must name a Start field or a known output of a node upstream. */
  sources?: ConfigPath[];
  script?: ScriptField;
  links?: LinkField[];
  /** The fields of its output, or `previous` if it passes that on. Absent or null: they are not known. */
  outputs?(config: Config): string[] | "previous" | null;
  /** If it needs structured output: the connection that it asks, null being the default. */
  structuredOutputFrom?(config: Config): { connection: string | null; path: ConfigPath } | null;
  /** The names that its outgoing edges choose from. Absent: its edges carry none. */
  branches?(config: Config): string[];
  /** What an outgoing edge that names no branch stands for. */
  defaultBranch?: string;
  /** Taking a branch that has no edge fails its step. */
  mustHandleBranches?: boolean;
  /** With no manager and no edge onward, it ends the run as an End does. */
  mayEndRun?: boolean;
  /** It does no work but choosing an edge, so it cannot be in a team. */
  onlyRoutes?: boolean;
  /** The list of the ids of the nodes that it runs itself. They have no edges. */
  manages?: ConfigPath;
  /** Other fields that hold the id of a node. */
  nodeIds?: ConfigPath[];
  /** Its `agent_id` names one of the document's `agents`, which adds to its `instructions` and `llm_config_id`. */
  sharesAgent?: boolean;
  /** For the Start role: the JSON Schema of what a caller sends, which leaves out the bound fields. */
  inputSchema?(config: Config): JsonObject;
  inputBindings?(config: Config): InputBindings | null;
  /** It does not wait for the workflows that it starts. */
  detaches?(config: Config): boolean;
  check?(config: Config): ConfigProblem[];
}

export type NodeDefinitions = Record<string, NodeDefinition>;

const labels = { name: z.string().max(200).optional(), description: z.string().optional() };

/** The config schema of a node type: its own keys, and those that every node takes. */
export function nodeConfig<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<typeof labels & Shape, z.core.$strict> {
  return closedObject({ ...labels, ...shape });
}
