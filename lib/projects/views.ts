// Projects and workflows as the API and the pages show them. Browser-safe.
import type { Problem } from "@/lib/contract/errors";
import type { JsonObject } from "@/lib/contract/json";
import type { RunStatus } from "@/lib/contract/run";

export interface ProjectView {
  id: string;
  name: string;
  workflow_count: number;
  created_at: string;
}

interface WorkflowBasics {
  id: string;
  project_id: string;
  slug: string;
  name: string;
  description: string;
  published_version: number | null;
  /** The draft differs from the published version, or there is none. */
  has_unpublished_changes: boolean;
  updated_at: string;
}

export interface WorkflowView extends WorkflowBasics {
  revision: number;
  /** As it was typed: it need not be a valid document. */
  draft: JsonObject;
  problems: Problem[];
}

export interface WorkflowSummary extends WorkflowBasics {
  has_super_agent: boolean;
  last_run: { id: string; status: RunStatus; started_at: string } | null;
}

/** What somebody who runs a published workflow needs to know of it. */
export interface PublishedWorkflowView {
  id: string;
  project_id: string;
  slug: string;
  name: string;
  description: string;
  version: number;
  input_schema: JsonObject;
  /** Filled from the caller's identity, and not in the schema. */
  bound_fields: string[];
}

export interface VersionView {
  version: number;
  published: boolean;
  note: string;
  author: string;
  created_at: string;
}

export interface VersionDetail extends VersionView {
  document: JsonObject;
}

export interface TemplateView {
  id: string;
  title: string;
  summary: string;
  document: JsonObject;
}
