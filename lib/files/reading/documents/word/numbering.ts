// Word stores no number of a clause or a heading. It counts them as it shows the document.
import { childAt, childrenOf, descendants, isOn, valueAt, type Element, type Part } from "./xml";

const LEVELS = 9;
const ROMAN = Object.entries({
  ...{ m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40 },
  ...{ x: 10, ix: 9, v: 5, iv: 4, i: 1 },
});
const ORDINALS: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };

export class Numbering {
  private readonly styles: Map<string | undefined, Element>;
  private readonly lists: Map<string | undefined, Element>;
  private readonly definitions: Map<string | undefined, Element>;
  /** Lists that share a definition go on counting from each other. */
  private readonly counts = new Map<Element, (number | undefined)[]>();
  private readonly restarted = new Set<Element>();

  constructor(numbering: Part | undefined, styles: Part | undefined) {
    this.styles = byId(styles, "w:style", "w:styleId");
    this.lists = byId(numbering, "w:num", "w:numId");
    this.definitions = byId(numbering, "w:abstractNum", "w:abstractNumId");
  }

  /** Counts a paragraph, and gives its label, such as `2.3.1` or `(b)`. Null unless it is numbered. */
  next(paragraph: Element): string | null {
    const owners = this.withStyles(paragraph);
    const setting = (name: string): string | undefined =>
      owners.map((owner) => valueAt(owner, "w:pPr", "w:numPr", name)).find(Boolean);
    const list = this.lists.get(setting("w:numId"));
    const definition = this.definitionOf(list);
    if (!list || !definition) return null;
    const overrides = byLevel(list, "w:lvlOverride");
    const levels = byLevel(definition, "w:lvl").map(
      (level, at) => childAt(overrides[at], "w:lvl") ?? level,
    );
    const style = owners[1]?.attribs["w:styleId"];
    const linked = levels.findIndex((level) => style && valueAt(level, "w:pStyle") === style);
    const depth = Number(setting("w:ilvl") ?? Math.max(linked, 0));
    const level = levels[depth];
    if (!level) return null;

    const counts = this.count(definition, levels, overrides, depth);
    if (valueAt(level, "w:numFmt") === "bullet") return null;
    return (valueAt(level, "w:lvlText") ?? "").replace(/%([1-9])/g, (_, place: string) => {
      const at = Number(place) - 1;
      const format = isOn(childAt(level, "w:isLgl")) ? "decimal" : valueAt(levels[at], "w:numFmt");
      return formatted(counts[at] ?? 1, format ?? "decimal");
    });
  }

  private count(
    definition: Element,
    levels: (Element | undefined)[],
    overrides: (Element | undefined)[],
    depth: number,
  ): (number | undefined)[] {
    const counts = levels.map((level, at) => {
      const [count, override] = [this.counts.get(definition)?.[at], overrides[at]];
      const restart = valueAt(override, "w:startOverride");
      const start = Number(restart ?? valueAt(level, "w:start") ?? 0);
      if (at < depth) return count ?? start;
      if (at > depth)
        return depth < Number(valueAt(level, "w:lvlRestart") ?? at) ? undefined : count;
      const isRestart = override && restart !== undefined && !this.restarted.has(override);
      if (isRestart) this.restarted.add(override);
      return isRestart || count === undefined ? start : count + 1;
    });
    this.counts.set(definition, counts);
    return counts;
  }

  /** The paragraph, its style, and the styles that this is based on. */
  private withStyles(paragraph: Element): Element[] {
    const owners = [paragraph];
    let style = this.styles.get(valueAt(paragraph, "w:pPr", "w:pStyle"));
    for (; style && !owners.includes(style); style = this.styles.get(valueAt(style, "w:basedOn"))) {
      owners.push(style);
    }
    return owners;
  }

  /** A definition may only name the style of a list that has the real one. */
  private definitionOf(list: Element | undefined): Element | undefined {
    const own = this.definitions.get(valueAt(list, "w:abstractNumId"));
    const style = this.styles.get(valueAt(own, "w:numStyleLink"));
    const linked = this.lists.get(valueAt(style, "w:pPr", "w:numPr", "w:numId"));
    return this.definitions.get(valueAt(linked, "w:abstractNumId")) ?? own;
  }
}

function byId(part: Part | undefined, name: string, id: string): Map<string | undefined, Element> {
  return new Map(descendants(part, name).map((element) => [element.attribs[id] ?? "", element]));
}

function byLevel(parent: Element, name: string): (Element | undefined)[] {
  const found = childrenOf(parent, name);
  return Array.from({ length: LEVELS }, (_, at) =>
    found.find(({ attribs }) => attribs["w:ilvl"] === String(at)),
  );
}

function formatted(count: number, format: string): string {
  if (format.startsWith("upper")) return formatted(count, `lower${format.slice(5)}`).toUpperCase();
  if (format === "none" || format === "bullet") return "";
  if (format === "decimalZero") return String(count).padStart(2, "0");
  if (!(count >= 1 && count < 4000)) return String(count);
  if (format === "lowerRoman") return roman(count);
  // After z come aa and bb.
  if (format === "lowerLetter")
    return String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));
  if (format !== "ordinal") return String(count);
  return `${count}${ORDINALS[new Intl.PluralRules("en", { type: "ordinal" }).select(count)]}`;
}

function roman(count: number): string {
  const [letters, value] = ROMAN.find(([, worth]) => worth <= count) ?? [];
  return value ? letters + roman(count - value) : "";
}
