import type { TestReport, TestResult } from "@/lib/features/testing/views";

/** What came of testing one draft. */
export interface Suite extends TestReport {
  slug: string;
}

export function junitXml(suites: Suite[]): string {
  const all = suites.flatMap(({ results }) => results);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="switchboard" ${totals(all)}>`,
    ...suites.flatMap(({ slug, results }) => [
      `  <testsuite name="${escaped(slug)}" ${totals(results)}>`,
      ...results.flatMap(testCase),
      "  </testsuite>",
    ]),
    "</testsuites>",
    "",
  ].join("\n");
}

function totals(results: TestResult[]): string {
  const failures = results.filter(({ passed }) => !passed).length;
  const time = seconds(results.reduce((sum, result) => sum + result.duration_ms, 0));
  return `tests="${results.length}" failures="${failures}" errors="0" time="${time}"`;
}

function testCase({
  workflow_slug,
  name,
  duration_ms,
  execution_id,
  failures,
}: TestResult): string[] {
  const [first] = failures;
  const all = failures.map(({ message }) => escaped(message)).join("\n");
  return [
    `    <testcase classname="${escaped(workflow_slug)}" name="${escaped(name)}" time="${seconds(duration_ms)}">`,
    ...(first
      ? [
          `      <failure type="${escaped(first.check)}" message="${escaped(first.message)}">${all}</failure>`,
        ]
      : []),
    ...(execution_id ? [`      <system-out>Run ${escaped(execution_id)}</system-out>`] : []),
    "    </testcase>",
  ];
}

function seconds(milliseconds: number): string {
  return (milliseconds / 1000).toFixed(3);
}

/** For text and attributes alike. XML has no way to write most control characters, so they are replaced. */
function escaped(text: string): string {
  return text
    .replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD")
    .replace(/[&<>"'\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
