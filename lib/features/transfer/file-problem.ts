import type { Problem, RequestError } from "@/lib/core/errors";
import type { FileProblem } from "./shapes";

/** The readers of documents start a refusal with its line, where it has one. */
export function unreadable(file: string, { code, message }: RequestError): FileProblem {
  const line = Number(/^Line (\d+)/.exec(message)?.[1] ?? 1);
  const cause = message.replace(/^Line \d+/, "This line");
  return { file, line, code, message: cause, node_id: null, path: "" };
}

export function isFileProblem(problem: Problem): problem is FileProblem {
  return "file" in problem && "line" in problem;
}

/** In the form that editors and CI logs turn into a link. */
export function problemLine({ file, line, message }: FileProblem): string {
  return `${file}:${line}: ${message.replaceAll("\n", " ")}`;
}
