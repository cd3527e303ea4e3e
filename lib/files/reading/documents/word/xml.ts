// The XML of a Word file. Entities stay as they are written, so text moves between elements unchanged.
import { DomUtils, parseDocument } from "htmlparser2";

export type Part = ReturnType<typeof parseDocument>;
export type Element = ReturnType<typeof DomUtils.findAll>[number];

const VERBATIM = { xmlMode: true, decodeEntities: false };

export function parseXml(xml: string): Part {
  return parseDocument(xml, VERBATIM);
}

export function xmlOf(part: Part): string {
  return DomUtils.getOuterHTML(part, VERBATIM);
}

export function newElement(xml: string): Element {
  return parseXml(xml).children[0] as Element;
}

export function newRun(text: string): Element {
  return newElement(`<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`);
}

export function descendants(root: Part | Element | undefined, name: string): Element[] {
  return DomUtils.findAll((element) => element.name === name, root?.children ?? []);
}

export function childrenOf(parent: Element | undefined, name?: string): Element[] {
  const elements = parent?.children.filter(DomUtils.isTag) ?? [];
  return name ? elements.filter((element) => element.name === name) : elements;
}

export function childAt(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((element, name) => childrenOf(element, name)[0], parent);
}

/** Word keeps each setting in the `val` of an element of its own. */
export function valueAt(parent: Element | undefined, ...path: string[]): string | undefined {
  const attributes = childAt(parent, ...path)?.attribs;
  return attributes?.["w:val"] ?? attributes?.["m:val"];
}

export function isOn(setting: Element | undefined): boolean {
  return setting !== undefined && !/^(0|false|off)$/.test(valueAt(setting) ?? "");
}
