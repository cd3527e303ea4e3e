import type { NodeKind } from "@/lib/core/node-definition";
import { arrayOf, OBJECT, objectWith, TEXT, TEXT_OR_NULL } from "@/lib/core/shape";
import { firstLine } from "../card-text";

const TABLE = objectWith({ sheet: TEXT_OR_NULL, columns: arrayOf(TEXT), rows: arrayOf(OBJECT) });

export const kind: NodeKind = {
  label: "Extract",
  summary: "Reads the text of a document, or the rows of a spreadsheet.",
  look: { icon: "file-text", tint: "teal" },
  palette: { group: "Data and tools", place: 5 },
  idBase: "extract",
  initialConfig: { source: "" },
  summarize: ({ source }) => firstLine(source) || "No file yet",
  form: [
    {
      name: "source",
      label: "File",
      hint: "A file field of Start, or a download. PDF, Word, HTML and text give their text. CSV and Excel also give tables.",
      placeholder: "input.document",
    },
    {
      name: "allow_partial",
      label: "Go on if only a part can be read",
      hint: "Otherwise a scanned or damaged page fails the step.",
    },
  ],
  pure: false,
  references: ["source"],
  output: () => objectWith({ text: TEXT, tables: arrayOf(TABLE), name: TEXT, media_type: TEXT }),
};
