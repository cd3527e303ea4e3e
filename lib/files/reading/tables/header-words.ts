// What the name of a column gives away.

const USUAL_NAME =
  /\b(?:ids?|names?|title|type|status|description|comments?|notes?|text|label|key|value|code|category|date|time|city|country|region|state|address|e ?mail|phone|url|company|customer|user|owner|author|role|team|department|office|product|item|sku|question|answer|message|subject|nom|ville|stadt|ort|nombre|ciudad)\b|名/;
const CODE_NAME =
  /\b(?:versions?|ver|release|revision|build|firmware|section|clause|chapter|(?:tele)?phone|telefon|tel|fax|zip|postcode|code|id|sku|iban|isbn)(?: (?:number|no|nr))?$/;
const AMOUNT_NAME =
  /\b(?:amounts?|prices?|costs?|total|sum|value|rate|score|weight|revenue|sales|budget|balance|population|count|quantity|preis|betrag|prix|montant)\b/;
const DATE_NAME =
  /\b(?:dates?|day|dob|birthday|timestamp|datetime|created|updated|due on|deadline|fecha)\b|datum|日付|日期/;

function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/\P{L}+/gu, " ")
    .trim();
}

/** One that is common as a header, and rare as a value. */
export function isUsualName(name: string): boolean {
  const words = wordsOf(name);
  return !/[@/.]\w/.test(name) && words.split(" ").length <= 3 && USUAL_NAME.test(words);
}

export function namesCodes(name: string): boolean {
  return CODE_NAME.test(wordsOf(name));
}

export function namesAmounts(name: string): boolean {
  return AMOUNT_NAME.test(wordsOf(name));
}

export function namesDates(name: string): boolean {
  return DATE_NAME.test(wordsOf(name));
}
