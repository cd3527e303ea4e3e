import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { linter, type Diagnostic } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { CODE_THEME } from "./code-editor-theme";

const LANGUAGES = { javascript, json, yaml };

export type CodeLanguage = keyof typeof LANGUAGES;

interface Fault {
  message: string;
  offset: number;
}

export interface CodeAssistance {
  /** What is wrong with the text, which is underlined. */
  check?: (text: string) => Promise<Fault | Fault[] | null>;
  /** Called for Ctrl/Cmd-Enter. */
  onSubmit?: () => void;
  /** The keys of what this path leads to. For the empty path, the names that exist at the top. */
  keysAt?: (path: string[]) => string[];
}

const NAME = /^[A-Za-z_$][\w$]*$/;
const TYPED_PATH = /(?<![\w$.\])])[A-Za-z_$][\w$]*(?:\??\.[\w$]*|\[["'][^"']*["']\])*$/;
const KEY = /\[["']([^"']*)["']\]|(?:^|\.)([\w$]*)/g;

/** Without `assistance`, for reading only. */
export function extensionsFor(
  language: CodeLanguage,
  assistance?: () => CodeAssistance,
): Extension {
  const reading = [LANGUAGES[language](), CODE_THEME, lineNumbers(), EditorView.lineWrapping];
  if (!assistance) return reading;
  const autocomplete = (context: CompletionContext): CompletionResult | null =>
    completePath(context, assistance());
  const submit = (): boolean => {
    const { onSubmit } = assistance();
    onSubmit?.();
    return onSubmit !== undefined;
  };
  return [
    reading,
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ icons: false }),
    EditorState.languageData.of(() => [{ autocomplete }]),
    linter(({ state }) => diagnose(state.doc.toString(), assistance()), { delay: 400 }),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "Mod-Enter", run: submit },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
  ];
}

async function diagnose(text: string, { check }: CodeAssistance): Promise<Diagnostic[]> {
  return [(await check?.(text)) ?? []].flat().map(({ offset, message }) => {
    const word = /^\s*\S*/.exec(text.slice(offset, offset + 80))?.[0] ?? "";
    const to = Math.min(offset + Math.max(word.length, 1), text.length);
    return { from: Math.max(Math.min(offset, to - 1), 0), to, severity: "error", message };
  });
}

function completePath(
  context: CompletionContext,
  { keysAt }: CodeAssistance,
): CompletionResult | null {
  const typed = context.matchBefore(TYPED_PATH)?.text;
  if (!typed || !keysAt || typed.endsWith("]")) return null;
  const path = [...typed.matchAll(KEY)].map(([, quoted, name]) => quoted ?? name ?? "");
  const from = context.pos - (path.pop()?.length ?? 0);
  return { from, options: keysAt(path).map(completionOf), validFor: /^[\w$]*$/ };
}

/** A key such as `find-rate` takes brackets in place of the dot. */
function completionOf(label: string): Completion {
  if (NAME.test(label)) return { label };
  return {
    label,
    apply: (view, _, start, to) => {
      const from = view.state.sliceDoc(start - 2, start) === "?." ? start : start - 1;
      const insert = `[${JSON.stringify(label)}]`;
      view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length } });
    },
  };
}
