import fc from "fast-check";
import { expect, it } from "vitest";
import { shellWord } from "@/lib/features/snippets/literals";
import { readCurl } from "./curl";
import { httpDefinition } from "./definition";
import { shellWords } from "./shell-words";

const url = "https://api.example.com/a";

it.each([
  [
    `$ curl -sSL "${url}?x=1&x=2&q=a%20b" | jq .`,
    { method: "GET", url, query: { x: ["1", "2"], q: "a b" } },
  ],
  [
    `curl -XPUT ${url} \\ \r\n -H 'Content-Type: application/json' \\\n -d '{"a":"{{ vars }}"}'`,
    { method: "PUT", headers: {}, body: { a: "\\{{ vars }}" } },
  ],
  [
    `curl ${url} --json '{"id":1234567890123456789}'`,
    { method: "POST", body: '{"id":1234567890123456789}' },
  ],
  [
    `curl ${url} -d a=1 --data-urlencode 'b=x&y'`,
    { body_type: "form", body: { a: "1", b: "x&y" } },
  ],
  [
    `curl -G api.example.com/a -d limit=3 -m 5`,
    { method: "GET", url, query: { limit: "3" }, body: undefined, timeout_seconds: 5 },
  ],
  [
    `curl ${url} -F 'note="hi"' -F scan=@a.pdf`,
    { body_type: "multipart", body: { note: "hi", scan: "" } },
  ],
  [
    `curl ${url} -H 'content-type: text/xml' --data-raw $'<a>it\\'s\\n\\u00e9</a>'`,
    { body_type: "text", body: "<a>it's\né</a>", headers: { "content-type": "text/xml" } },
  ],
])("reads %s", (command, expected) => {
  const { config } = readCurl(command);
  expect(config).toMatchObject(expected);
  expect(httpDefinition.check(httpDefinition.config.parse(config))).toEqual([]);
});

it("keeps secrets out of the node, and says so", () => {
  const { config, notes } = readCurl(
    `curl https://me:hush@api.example.com -u me:hush -H 'X-Api-Key: hush' -b s=hush -H 'X-Team: a'`,
  );
  expect(JSON.stringify([config, notes])).not.toContain("hush");
  expect([config.headers, notes.length]).toEqual([{ "x-team": "a" }, 4]);
});

it.each([
  ["wget x", "must start with curl"],
  ["curl -s", "no address"],
  ["curl 'x", "never closed"],
  ["curl x -H", "has no value"],
])("refuses %s", (command, cause) => expect(() => readCurl(command)).toThrow(cause));

it("reads back any words that were quoted for a shell", () => {
  const quoted = fc.property(fc.array(fc.string({ minLength: 1 })), (words) => {
    expect(shellWords(words.map(shellWord).join(" "))).toEqual(words);
  });
  fc.assert(quoted, { seed: 1 });
});
