import { stemmer } from "stemmer";

/** No word is longer. The stemmer's cost grows faster than its input. */
const LONGEST_WORD = 40;

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const QUESTION_WORDS = wordSet("what whats how hows who whom whose when where which why");
export const AUXILIARIES = wordSet("is are was were do does did can could will would should has");
export const DETERMINERS = wordSet("a an the my our your his her their its this that these those");
const PREPOSITIONS = wordSet("in at for to from of on by with about near into between");

/** Verbs that ask for information. Any tool may serve them, so they say nothing of which. */
export const ASKING_VERBS = wordSet(`get find show tell give list check look lookup fetch retrieve
  search provide return calculate compute determine display see know identify obtain run view`);

export const MONTHS = [
  ...wordSet(
    `january february march april may june july august september october november december`,
  ),
];
export const TIME_WORDS = wordSet(`tonight next last ago week weekend month year monday tuesday
  wednesday thursday friday saturday sunday ${MONTHS.join(" ")}`);

const FUNCTION_WORDS = wordSet(`i me we us you he she it they them him mine myself be been being am
  have had having not no don doesn didn isn and or but so if then than also plus as too very just
  only there here some any all each every other another such much many more most please thanks thank
  hi hey say says ok okay yes want wants need needs like let help may might must shall up out off over
  under after before during within per via through while because given using use based specific
  specified certain particular still got going go make take takes current currently latest now etc eg ie workflow`);

/** Verbs that change something, by what they do. Within a group, one stands for another. */
const ACTION_GROUPS = {
  create:
    "create add file open raise submit log register report request book reserve schedule order buy purchase place",
  remove: "delete remove cancel erase revoke close",
  change: "update change edit modify rename reset set move",
  send: "send email notify post forward",
  approve: "approve accept",
  reject: "reject decline",
  pay: "pay refund transfer",
};

const ACTIONS = new Map(
  Object.entries(ACTION_GROUPS).flatMap(([group, verbs]) =>
    verbs.split(" ").map((verb) => [stem(verb), group] as const),
  ),
);

const OTHER_VERBS = wordSet(`convert translate summarise summarize explain describe compare write
  generate estimate predict analyse analyze solve count sort greet say draft recommend suggest`);

export function stem(word: string): string {
  if (word.length > LONGEST_WORD) return word;
  const american = word.replace(/(?<=\w{3}[iy])s(e[sd]?|er|ing|ation)$/, "z$1");
  // Tools are named for what they do: a "greeter" greets.
  return stemmer(american).replace(/(?<=\w{4})[eo]r$/, "");
}

export function actionOf(wordStem: string): string | undefined {
  return ACTIONS.get(wordStem);
}

/** Whether an order could begin with this word. */
export function isVerb(word: string): boolean {
  const bare = !/(s|ed|ing)$/.test(word);
  return ASKING_VERBS.has(word) || OTHER_VERBS.has(word) || (bare && ACTIONS.has(stem(word)));
}

export function isFiller(word: string): boolean {
  const sets = [FUNCTION_WORDS, QUESTION_WORDS, AUXILIARIES, DETERMINERS, PREPOSITIONS];
  const bare = [word.replace(/e?s$/, ""), word.replace(/s$/, "")];
  return sets.some((set) => set.has(word)) || bare.some((verb) => ASKING_VERBS.has(verb));
}

/** The words of a name or a description, in lower case: `getDueDate` has three. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ");
  return spaced.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
}

/** The stems of the words that carry meaning. */
export function termsOf(text: string): Set<string> {
  const words = wordsOf(text).filter((word) => word.length > 1 && !isFiller(word));
  return new Set(words.map(stem));
}
