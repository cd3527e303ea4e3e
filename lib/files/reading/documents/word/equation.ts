import { DomUtils } from "htmlparser2";
import { childAt, childrenOf, valueAt, type Element } from "./xml";

/** An equation on one line, such as `x=(-b±√(b^2-4ac))/(2a)`. */
export function equationText(element: Element | undefined): string {
  if (!element || element.name === "w:del") return "";
  const { name } = element;
  const each = (child?: string): string[] => childrenOf(element, child).map(equationText);
  const operand = (child: string): string => grouped(equationText(childAt(element, child)));
  const script = (mark: string, child: string): string => operand(child).replace(/^./, `${mark}$&`);
  const setting = (child: string): string | undefined => valueAt(element, `${name}Pr`, child);
  const scripts = (): string => script("_", "m:sub") + script("^", "m:sup");
  switch (name) {
    case "m:t":
    case "w:t":
      return DomUtils.textContent(element);
    case "m:f":
      return `${operand("m:num")}${setting("m:type") === "noBar" ? "¦" : "/"}${operand("m:den")}`;
    case "m:sSub":
    case "m:sSup":
    case "m:sSubSup":
      return operand("m:e") + scripts();
    case "m:sPre":
      return `${scripts()} ${operand("m:e")}`;
    case "m:limLow":
    case "m:limUpp":
      return operand("m:e") + script(name === "m:limLow" ? "_" : "^", "m:lim");
    case "m:rad":
      return `${script("^", "m:deg")}√${operand("m:e")}`;
    case "m:nary":
      return `${setting("m:chr") ?? "∫"}${scripts()} ${operand("m:e")}`;
    case "m:func":
      return `${each("m:fName").join("")} ${operand("m:e")}`;
    case "m:acc":
    case "m:bar":
      return operand("m:e") + (setting("m:chr") ?? (name === "m:bar" ? "\u0305" : "\u0302"));
    case "m:d": {
      const inside = each("m:e").join(setting("m:sepChr") ?? "|");
      return (setting("m:begChr") ?? "(") + inside + (setting("m:endChr") ?? ")");
    }
    case "m:mr":
      return each("m:e").join(", ");
    case "m:m":
    case "m:eqArr":
    case "m:oMathPara":
      return each().filter(Boolean).join("; ");
    default:
      return each().join("");
  }
}

function grouped(text: string): string {
  return /^(?:.?|[\d.]+|\([^()]*\))$/u.test(text) ? text : `(${text})`;
}
