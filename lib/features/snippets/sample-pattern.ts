const LONGEST = 2000;

/** A class, an escape, the start of a group or any one character, and then its quantifier. */
const TOKEN = /(\[(?:\\.|[^\]\\])*\]|\\.|\((?:\?:)?|.)(?:([*+?])|\{(\d+)(?:,\d*)?\})?\??/gsu;

const CHARACTERS = [
  ..."aA1",
  ...Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at)),
];

/** A text that matches a common pattern, by its first alternatives. The caller checks that it does. */
export function samplePattern(pattern: string): string {
  let group = { text: "", isChosen: false };
  const outer: (typeof group)[] = [];
  for (const [, atom = "", sign, count] of pattern.slice(0, LONGEST).matchAll(TOKEN)) {
    if (atom.startsWith("(")) {
      outer.push(group);
      group = { text: "", isChosen: false };
    } else if (atom === "|") group.isChosen = true;
    else if (atom !== "^" && atom !== "$") {
      const text = atom === ")" ? group.text : characterFor(atom);
      if (atom === ")") group = outer.pop() ?? group;
      const times = sign === "?" ? 0 : Math.min(Number(count ?? 1), LONGEST);
      if (!group.isChosen) group.text = (group.text + text.repeat(times)).slice(0, LONGEST);
    }
  }
  return group.text;
}

/** An atom matches one character, so testing it cannot take long. */
function characterFor(atom: string): string {
  if (!/^[[\\.]/.test(atom)) return atom;
  try {
    const matcher = new RegExp(`^${atom}$`);
    return CHARACTERS.find((character) => matcher.test(character)) ?? "";
  } catch {
    return "";
  }
}
