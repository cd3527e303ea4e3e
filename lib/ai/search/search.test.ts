import fc from "fast-check";
import { expect, it } from "vitest";
import { best, fuse } from "./ranking";
import { countTerms } from "./term-counts";
import { packVector, unitVector, VectorIndex } from "./vector-index";
import { WordIndex } from "./word-index";

function indexOf(texts: string[]): WordIndex {
  const index = new WordIndex();
  // As read from the database: a view into a larger buffer.
  for (const text of texts) index.add(Buffer.concat([Buffer.of(1), countTerms(text)]).subarray(1));
  return index;
}

const TEXTS = {
  "Booking flights": "book a flight",
  getDueDate: "due dates",
  "PayPal refunds": "paypal",
  "Übersicht der Urlaubsanträge": "urlaubsantrag",
  "Остаток отпуска": "отпуском",
  查询员工的剩余年假: "我还有多少年假",
  ตรวจสอบวันลาพักร้อน: "ขอลาพักร้อน",
  "رصيد الإجازات": "إجازات",
  "휴가는 며칠": "휴가를 신청",
  "छुट्टी का आवेदन": "छुट्टी",
};

it.each(Object.values(TEXTS).map((query, at) => [query, at]))("finds %s", (query, at) => {
  expect(best(indexOf(Object.keys(TEXTS)).score(query), 5)).toEqual([at]);
});

it("scores the allowed texts as if no others were there", () => {
  const text = fc.array(fc.constantFrom("leave", "pay", "工资", "the")).map((it) => it.join(" "));
  const entries = fc.array(fc.tuple(text, fc.boolean()));
  fc.assert(
    fc.property(entries, text, (all, query) => {
      const allowed = Uint8Array.from(all, ([, isAllowed]) => Number(isAllowed));
      const scores = [...indexOf(all.map(([it]) => it)).score(query, allowed)];
      const alone = [...indexOf(all.filter(([, is]) => is).map(([it]) => it)).score(query)];
      expect(scores).toEqual(all.map(([, isAllowed]) => (isAllowed ? alone.shift() : 0)));
    }),
    { seed: 1 },
  );
});

it("finds texts across segments, also those added after a search", () => {
  const index = indexOf(Array.from({ length: 5000 }, (_, at) => `item n${at % 2500}`));
  expect(best(index.score("n7"), 9)).toEqual([7, 2507]);
  index.add(countTerms(["n7", 3]));
  expect(best(index.score("n7"), 2)).toEqual([5000, 7]);
});

it("gives cosines, and none for a text that has no vector or is not allowed", () => {
  const index = new VectorIndex(5);
  for (const at of [0, 1, 2000]) index.set(at, packVector(Float32Array.of(3, 0, 0, 0, -4)));
  const allowed = new Uint8Array(2001).fill(1).fill(0, 1, 2);
  const cosines = index.score(unitVector(Float32Array.of(0, 0, 0, 0, 2)), 2001, allowed);
  const [cosine, none] = [expect.closeTo(-0.8), NaN];
  expect([0, 1, 2, 2000].map((at) => cosines[at])).toEqual([cosine, none, none, cosine]);
});

it("gives each vector the cosine of its last value, whatever lies beside it", () => {
  const vector = fc.int8Array({ minLength: 7, maxLength: 7, min: -127 }).filter((it) => it[0]);
  const unit = (values) => unitVector(Float32Array.from(values));
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(8), vector)), vector, (written, query) => {
      const index = new VectorIndex(7);
      for (const [at, values] of written) index.set(at, new Uint8Array(values.buffer));
      const cosines = index.score(unit(query), 9);
      for (const [at, values] of new Map(written)) {
        const exact = unit(values).reduce((sum, value, i) => sum + value * unit(query)[i], 0);
        expect(cosines[at]).toBeCloseTo(exact, 4);
      }
    }),
    { seed: 1 },
  );
});

it("follows a model that agrees with the words, and not one that gives noise", () => {
  const words = new Float32Array(100);
  words.set([6, 5, 4]);
  const cosines = (...first) => Float32Array.from(words, (_, at) => first[at] ?? (at % 2) / 10);
  expect(best(fuse(words, cosines(0.5, 0.5, 0.5, 0.9)), 1)).toEqual([3]);
  expect(best(fuse(words, cosines(0, 0, 0, 0.3)), 1)).toEqual([0]);
  expect(best(fuse(new Float32Array(100), cosines(0, 0, 0, 0.9)), 1)).toEqual([3]);
  expect(fuse(words, new Float32Array(100).fill(NaN))).toEqual(words);
});
