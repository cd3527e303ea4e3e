import path from "node:path";
import { DomUtils } from "htmlparser2";
import type { Limits } from "@/lib/core/limits";
import type { DocumentText } from "../reading";
import { damagedFile } from "../refusals";
import { htmlText } from "./html-text";
import { openXmlParts, type PartReader } from "./office-xml";
import { childrenOf, descendants, type Element, type Part } from "./word/xml";

const PRESENTATION = "ppt/presentation.xml";
const TAGS: Record<string, string> = { "a:p": "div", "a:tbl": "table", "a:tr": "tr", "a:tc": "td" };
/** Placeholders for what every slide repeats. */
const MARGINS = ["sldNum", "dt", "ftr", "hdr"];

/** Each slide is a page, with its title as a heading and its speaker's notes at the end. */
export async function readPptx(bytes: Uint8Array, limits: Limits): Promise<DocumentText> {
  const read = await openXmlParts(bytes, limits);
  const links = await linksOf(read, PRESENTATION);
  const pageTexts: string[] = [];
  for (const { attribs } of descendants(await read(PRESENTATION), "p:sldId")) {
    const link = links.find(({ id }) => id === attribs["r:id"]);
    if (link) pageTexts.push(await slideText(read, link.name, pageTexts.length + 1));
  }
  if (pageTexts.length === 0) throw damagedFile();
  return {
    text: pageTexts.filter(Boolean).join("\n\n"),
    pages: pageTexts.length,
    pageContents: pageTexts.map((text) => ({ text, isScan: false })),
    warnings: [],
  };
}

async function slideText(read: PartReader, name: string, number: number): Promise<string> {
  const slide = await read(name);
  if (!slide) throw damagedFile();
  const linked = async (kind: string): Promise<string> => {
    const links = (await linksOf(read, name)).filter((link) => link.kind === kind);
    const parts = await Promise.all(links.map((link) => read(link.name)));
    return parts.map(contentOf).join("");
  };
  const title = descendants(slide, "p:sp").filter(isTitle).map(contentOf).join(" ");
  const body = htmlText(contentOf(slide) + (await linked("diagramData")));
  const notes = htmlText(await linked("notesSlide"));
  const heading = htmlText(title).replace(/\s+/g, " ") || ((body || notes) && `Slide ${number}`);
  return [heading && `# ${heading}`, body, notes && `Notes: ${notes}`].filter(Boolean).join("\n\n");
}

async function linksOf(
  read: PartReader,
  owner: string,
): Promise<{ id: string | undefined; kind: string; name: string }[]> {
  const { dir, base } = path.posix.parse(owner);
  const list = await read(`${dir}/_rels/${base}.rels`);
  return descendants(list, "Relationship").map(({ attribs: { Id, Type = "", Target = "" } }) => ({
    id: Id,
    kind: path.posix.basename(Type),
    name: path.posix.resolve("/", dir, Target).slice(1),
  }));
}

function placeholderOf(shape: Element): string {
  return (shape.name === "p:sp" && descendants(shape, "p:ph")[0]?.attribs.type) || "";
}

function isTitle(shape: Element): boolean {
  return /^(title|ctrTitle)$/.test(placeholderOf(shape));
}

function contentOf(parent: Part | Element | undefined): string {
  return childrenOf(parent as Element | undefined)
    .map(htmlOf)
    .join("");
}

function htmlOf(element: Element): string {
  const { name } = element;
  if (name === "a:t") return DomUtils.textContent(element);
  if (name === "a:br") return "<br>";
  // The fallback repeats what the choice before it holds.
  if (name === "mc:Fallback" || isTitle(element) || MARGINS.includes(placeholderOf(element)))
    return "";
  const inner = contentOf(element);
  return TAGS[name] ? `<${TAGS[name]}>${inner}</${TAGS[name]}>` : inner;
}
