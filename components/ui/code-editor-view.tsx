// CodeMirror is large, so only `CodeEditor` imports this, and on first use.
import { closeCompletion } from "@codemirror/autocomplete";
import { Annotation, Compartment, EditorState, Transaction } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { extensionsFor, type CodeAssistance, type CodeLanguage } from "./code-editor-extensions";

export interface CodeViewProps extends CodeAssistance {
  value: string;
  onChange?: (value: string) => void;
  language: CodeLanguage;
  /** Its accessible name. */
  label: string;
  /** From 1. It is tinted, and scrolled to. */
  failedLine?: number | null;
  attributes?: object;
  autoFocus?: boolean;
}

const FROM_OUTSIDE = Annotation.define<true>();
const changing = new Compartment();

export default function CodeView(props: CodeViewProps): ReactNode {
  const { value, label, failedLine, attributes } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useEffectEvent(() => props);

  useEffect(() => {
    const { value: doc, language, onChange, autoFocus } = latest();
    const report = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((it) => it.annotation(FROM_OUTSIDE)))
        latest().onChange?.(state.doc.toString());
    });
    const assistance = onChange ? extensionsFor(language, () => latest()) : extensionsFor(language);
    const extensions = [assistance, report, changing.of([]), EditorState.readOnly.of(!onChange)];
    const created = new EditorView({ doc, extensions, parent: parent.current ?? undefined });
    // Ahead of a dialog around it, which would take this Escape for its own.
    const dismiss = (event: KeyboardEvent): void => {
      if (event.key === "Escape" && closeCompletion(created)) event.preventDefault();
    };
    window.addEventListener("keydown", dismiss, true);
    view.current = created;
    if (autoFocus) created.focus();
    return () => {
      window.removeEventListener("keydown", dismiss, true);
      created.destroy();
    };
  }, []);

  useEffect(() => {
    const { current } = view;
    if (!current || current.state.doc.eq(current.state.toText(value))) return;
    current.dispatch({
      changes: { from: 0, to: current.state.doc.length, insert: value },
      annotations: [FROM_OUTSIDE.of(true), Transaction.addToHistory.of(false)],
    });
  }, [value]);

  const named = JSON.stringify({ ...attributes, "aria-label": label, tabindex: "0" });
  useEffect(() => {
    const { current } = view;
    if (!current) return;
    const { doc } = current.state;
    const marks = failedLine && failedLine <= doc.lines ? [doc.line(failedLine).from] : [];
    const tint = Decoration.line({ class: "cm-failedLine" });
    const reconfigure = changing.reconfigure([
      EditorView.contentAttributes.of(JSON.parse(named) as Record<string, string>),
      EditorView.decorations.of(Decoration.set(marks.map((from) => tint.range(from)))),
    ]);
    current.dispatch({
      effects: [reconfigure, ...marks.map((it) => EditorView.scrollIntoView(it, { yMargin: 40 }))],
    });
  }, [named, failedLine]);

  return <div ref={parent} />;
}
