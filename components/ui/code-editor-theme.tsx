// Every colour is a design token, so one theme serves light and dark.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const token = (name: string): string => `var(--color-${name})`;

const frame = EditorView.theme({
  "&": { color: token("ink"), fontSize: "0.75rem" },
  "&.cm-focused, .cm-content": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "var(--font-mono)",
    fontVariantLigatures: "none",
    lineHeight: "1.25rem",
    overflow: "auto",
    borderRadius: "5px",
    alignItems: "stretch !important",
  },
  ".cm-content": { padding: "6px 0", caretColor: token("ink") },
  ".cm-line": { padding: "0 8px" },
  ".cm-gutters": {
    height: "auto",
    background: token("subtle"),
    color: token("ink-faint"),
    border: "none",
  },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 6px", minWidth: "28px" },
  ".cm-failedLine": { background: token("danger-soft") },
  "&.cm-focused .cm-matchingBracket": { background: token("muted") },
  ".cm-lintRange-error": {
    backgroundImage: "none",
    backgroundColor: token("danger-soft"),
    textDecoration: `underline wavy ${token("danger")}`,
  },
  ".cm-tooltip": {
    background: token("raised"),
    border: `1px solid ${token("line-strong")}`,
    borderRadius: "6px",
    overflow: "hidden",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--font-mono)", minWidth: "10rem" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 8px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: token("accent-soft"),
    color: token("accent-ink"),
  },
  ".cm-completionMatchedText": { textDecoration: "none", fontWeight: "600" },
});

const highlights = HighlightStyle.define([
  { tag: tags.keyword, color: token("plum") },
  { tag: [tags.string, tags.regexp], color: token("success") },
  { tag: [tags.number, tags.bool, tags.null], color: token("info") },
  { tag: tags.propertyName, color: token("teal") },
  { tag: tags.comment, color: token("ink-faint") },
]);

export const CODE_THEME: Extension = [frame, syntaxHighlighting(highlights)];
