// The figures and their targets, as the Markdown tables of docs/figures.md.
import type { WorkloadName } from "./side";

type Figure = `${WorkloadName} ${"rate" | "median"}` | "memory" | "start";
export type Figures = Partial<Record<Figure, number>>;

export type SideName = "Switchboard" | "n8n, default" | "n8n, fastest" | "LangGraph";

interface Comparison {
  figure: Figure;
  against: SideName | typeof PLAIN;
  least?: number;
  most?: number;
}

const PLAIN = "its plain delegate";

const COMPARISONS: Comparison[] = [
  { figure: "chat rate", against: "LangGraph", least: 2 },
  { figure: "calls rate", against: "LangGraph", least: 1 },
  { figure: "delegate rate", against: "LangGraph", least: 2 },
  { figure: "chain rate", against: "LangGraph", least: 2 },
  { figure: "chain rate", against: "n8n, default", least: 8 },
  { figure: "chain rate", against: "n8n, fastest", least: 4 },
  { figure: "delegate rate", against: "n8n, default", least: 8 },
  { figure: "delegate rate", against: "n8n, fastest", least: 2.5 },
  { figure: "onOffer rate", against: PLAIN, least: 0.7 },
  { figure: "stored rate", against: PLAIN, least: 0.7 },
  { figure: "memory", against: "n8n, default", most: 0.5 },
  { figure: "start", against: "n8n, default", most: 0.5 },
];

interface Row {
  figure: Figure;
  label: string;
  unit: string;
}

function rowsOf(storedRuns: number): Row[] {
  const workloads: [WorkloadName, string][] = [
    ["chat", "chat"],
    ["calls", "calls"],
    ["delegate", "delegate"],
    ["chain", "chain"],
    ["onOffer", "delegate, 50 on offer"],
    ["stored", `delegate, ${storedRuns.toLocaleString("en")} stored runs`],
  ];
  return [
    ...workloads.flatMap(([name, title]): Row[] => [
      { figure: `${name} rate`, label: `${title}: runs a second`, unit: "" },
      { figure: `${name} median`, label: `${title}: median, one client`, unit: " ms" },
    ]),
    { figure: "memory", label: "Memory when idle", unit: " MiB" },
    { figure: "start", label: "Start to first answer", unit: " s" },
  ];
}

function table(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) =>
    Math.max(...[header, ...rows].map((cells) => cells[column]?.length ?? 0)),
  );
  return [header, widths.map((width) => "-".repeat(width)), ...rows]
    .map((cells) => widths.map((width, column) => (cells[column] ?? "").padEnd(width)))
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

/** The ratio, the target and the result. */
function judge(ratio: number, { least, most }: Comparison): string[] {
  const target = least ? `${least} or more` : most ? `${most} or less` : "";
  if (Number.isNaN(ratio)) return ["", target, "not measured"];
  const met = ratio >= (least ?? 0) && ratio <= (most ?? Infinity);
  return [ratio.toFixed(2), target, target && (met ? "met" : "missed")];
}

export function report(sides: Map<SideName, Figures>, storedRuns: number): string {
  const rows = rowsOf(storedRuns);
  const figures = rows.map(({ figure, label, unit }) => [
    label,
    ...[...sides.values()].map(({ [figure]: value }) =>
      value === undefined ? "" : value.toFixed(value < 100 ? 1 : 0) + unit,
    ),
  ]);

  const ours = sides.get("Switchboard") ?? {};
  const compared = COMPARISONS.filter(({ against }) => against === PLAIN || sides.has(against));
  const ratios = compared.map((comparison) => {
    const { figure, against } = comparison;
    const base = against === PLAIN ? ours["delegate rate"] : sides.get(against)?.[figure];
    const label = rows.find((row) => row.figure === figure)?.label ?? figure;
    return [label, against, ...judge((ours[figure] ?? NaN) / (base ?? NaN), comparison)];
  });

  return [
    table(["Figure", ...sides.keys()], figures),
    table(["Switchboard's", "Against", "Ratio", "Target", "Result"], ratios),
  ].join("\n\n");
}
