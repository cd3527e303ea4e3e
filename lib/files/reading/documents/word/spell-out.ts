// Rewrites what Word shows, and mammoth would drop or misplace, as what mammoth does read.
import { DomUtils } from "htmlparser2";
import { equationText } from "./equation";
import type { Numbering } from "./numbering";
import {
  childAt,
  descendants,
  isOn,
  newElement,
  newRun,
  valueAt,
  type Element,
  type Part,
} from "./xml";

const WIDEST_TABLE = 63;
const NO_LIST = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="0"/></w:numPr>';

const remove = DomUtils.removeElement;
const unwrap = (element: Element): void => void (element.name = "w:smartTag");
const equation = (element: Element): void =>
  DomUtils.replaceElement(element, newRun(equationText(element)));

/** In this order, so that nothing is counted or written twice. */
const REWRITES: Record<string, (element: Element) => void> = {
  // A text box is stored twice, and mammoth reads its fallback.
  "mc:Choice": remove,
  "w:vanish": (setting) => {
    const run = setting.parent?.parent as Element;
    if (isOn(setting) && run.name === "w:r") remove(run);
  },
  // A merged cell could not reach from the head of a table into its body.
  "w:tblHeader": remove,
  "w:gridBefore": (skipped) => {
    const columns = Math.min(Number(valueAt(skipped)), WIDEST_TABLE);
    const cell = `<w:tc><w:tcPr><w:gridSpan w:val="${columns}"/></w:tcPr></w:tc>`;
    if (columns > 0) DomUtils.append(skipped.parent as Element, newElement(cell));
  },
  // Mammoth stops merging the cells of a table that has a bookmark between them.
  "w:bookmarkStart": remove,
  "m:oMathPara": equation,
  "m:oMath": equation,
  "w:fldSimple": unwrap,
  "w:dir": unwrap,
  "w:bdo": unwrap,
  "w:ruby": unwrap,
  "w:rubyBase": unwrap,
  "w:cr": (element) => (element.name = "w:br"),
  "w:br": (element) => (element.attribs = {}),
  "w:ptab": (element) => (element.name = "w:tab"),
};

export function spellOut(part: Part, numbering: Numbering): void {
  for (const [name, rewrite] of Object.entries(REWRITES)) descendants(part, name).forEach(rewrite);
  for (const paragraph of descendants(part, "w:p")) {
    const settings = childAt(paragraph, "w:pPr");
    if (!settings || childAt(settings, "w:rPr", "w:del")) continue;
    const label = numbering.next(paragraph);
    if (label === null) continue;
    DomUtils.prependChild(settings, newElement(NO_LIST));
    DomUtils.append(settings, newRun(`${label} `));
  }
}

/** Page headers and footers go once at the end, unless they hold only a page number. */
export function appendMargins(document: Part, margins: [name: string, part: Part][]): void {
  const lines = margins.flatMap(([name, part]) => {
    descendants(part, "mc:Choice").forEach(remove);
    const paragraphs = descendants(part, "w:p").map((paragraph) => {
      const shown = DomUtils.findAll((it) => /^w:(t|p?tab|br)$/.test(it.name), paragraph.children);
      return shown
        .map((it) => DomUtils.textContent(it) || " ")
        .join("")
        .trim();
    });
    const text = [...new Set(paragraphs)].join(" ");
    return /\p{L}/u.test(text)
      ? `Page ${name.includes("header") ? "header" : "footer"}: ${text}`
      : [];
  });
  const [body] = descendants(document, "w:body");
  for (const line of new Set(lines)) {
    const paragraph = newElement("<w:p/>");
    DomUtils.appendChild(paragraph, newRun(line));
    if (body) DomUtils.appendChild(body, paragraph);
  }
}
