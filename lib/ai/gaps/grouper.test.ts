import { expect, it, vi } from "vitest";
import { groupBy } from "@/lib/core/group-by";
import { Grouper } from "./grouper";

const byWords = (need: string) => ({ need, vector: null, vectorModel: null, leastCosine: null });

function grouped(needs: string[]): string[][] {
  const grouper = new Grouper();
  return [...groupBy(needs, (need) => grouper.place(byWords(need), need)).values()];
}

const SUBJECTS = [
  [
    "Where can I park my car",
    "Is there parking for visitors",
    "book a parking space",
    "A capability to look up parking availability and reserve spaces in the office garage",
  ],
  ["book a meeting room", "Reserve rooms for meetings", "meeting room availability"],
  ["reset my password", "password recovery", "I forgot my VPN password"],
  ["remote work policy", "rules on working remotely"],
  ["dress code policy"],
  ["order lunch"],
  ["refund an order", "Refund orders"],
  ["停车位预订", "预订停车位"],
];

it("groups needs by their subject, and not by verbs or words that any need has", () => {
  expect(grouped(SUBJECTS.flat())).toEqual(SUBJECTS);
  expect(grouped(SUBJECTS.flat().reverse()).map((group) => group.length)).toEqual(
    SUBJECTS.map((group) => group.length).reverse(),
  );
});

it("does not drift from one subject to the next through a word that one wording has", () => {
  const parking = ["parking permit", "visitor parking"];
  expect(grouped([...parking, "visitor badge", "work permit"])).toEqual([
    parking,
    ["visitor badge"],
    ["work permit"],
  ]);
});

it("compares a need with a bounded number of gaps, even if all share a word", () => {
  const grouper = new Grouper();
  const place = (n: number) => grouper.place(byWords(`zebra a${n} b${n} c${n}`), String(n));
  for (let n = 0; n < 2000; n++) place(n);
  const comparisons = vi.spyOn(Math, "sqrt");
  expect(place(2000)).toBe("2000");
  expect(comparisons).toHaveBeenCalledTimes(50);
  expect(place(3)).toBe("3");
});
