import anyAscii from "any-ascii";
import { RequestError, type Problem } from "@/lib/core/errors";
import type { JsonObject } from "@/lib/core/json";
import type { Limits } from "@/lib/core/limits";
import { analyze, type Analysis } from "@/lib/core/workflow/analyze";
import { lineFinder } from "@/lib/core/workflow/problem-lines";
import { readDocument } from "@/lib/core/workflow/read-document";
import { slugBase, wantedSlug } from "@/lib/core/workflow/slug";
import { definitions } from "@/lib/nodes/definitions";
import { unreadable } from "./file-problem";
import type { FileProblem, WorkflowFile } from "./shapes";

export interface ReadFile extends WorkflowFile {
  slug: string;
  document: JsonObject;
  analysis: Analysis;
}

/** Gathers files as they are read. */
export class WorkflowReader {
  readonly files: ReadFile[] = [];
  /** Of the files that cannot be kept even as drafts: unreadable, or with a slug twice. */
  readonly faults: FileProblem[] = [];
  private readonly holders = new Map<string, string>();

  constructor(private readonly limits: Limits) {}

  read({ name, text }: WorkflowFile): void {
    try {
      const file = readFile({ name, text }, this.limits);
      const holder = this.holders.get(file.slug);
      if (holder === undefined) this.holders.set(file.slug, name);
      else this.faults.push(...located(file, [repeatedSlug(file, holder)]));
      this.files.push(file);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.faults.push(unreadable(name, error));
    }
  }
}

function readFile(file: WorkflowFile, limits: Limits): ReadFile {
  const document = readDocument(file.text, limits);
  const analysis = analyze(document, definitions);
  const slug = wantedSlug(document) ?? slugBase(anyAscii(analysis.name.slice(0, 200)));
  return { ...file, slug, document, analysis };
}

function repeatedSlug({ slug, document }: ReadFile, holder: string): Problem {
  const message = `${holder} has the slug "${slug}" too. Give one of them another.`;
  const path = wantedSlug(document) ? "slug" : "name";
  return { code: "duplicate_slug", message, node_id: null, path };
}

/** In the order given, which has causes before their effects. */
export function located({ name, text }: WorkflowFile, problems: Problem[]): FileProblem[] {
  if (problems.length === 0) return [];
  const lineOf = lineFinder(text);
  return problems.map((problem) => ({ file: name, line: lineOf(problem), ...problem }));
}
