export function checkAnswer(answer: unknown, expected: unknown): void {
  const [given, wanted] = [JSON.stringify(answer), JSON.stringify(expected)];
  if (given !== wanted) throw new Error(`The answer was ${given}, not ${wanted}.`);
}
