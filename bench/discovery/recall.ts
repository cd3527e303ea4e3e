import { readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import type { CapabilityMatches } from "@/lib/ai/capabilities/views";
import { line, start } from "@/test/documents";
import { readQuestions } from "../bfcl";
import { publishAll, type Post } from "../workloads";

interface Tool {
  name: string;
  description: string;
  examples?: string[];
  parameters?: object;
}

interface MetaTool {
  tools: Tool[];
  questions: { text: string; tool: string }[];
}

export async function measureRecall(post: Post, folder: string, model?: string): Promise<void> {
  const packed = readFileSync(path.join(folder, "retrieval", "metatool.json.gz"));
  const { tools: own, questions }: MetaTool = JSON.parse(String(gunzipSync(packed)));
  const others = ["multiple", "irrelevance"]
    .flatMap((category) => readQuestions(path.join(folder, "bfcl"), category))
    .flatMap((question) => question.function);
  const tools = [...new Map<string, Tool>([...others, ...own].map((it) => [it.name, it])).values()];
  const slugOf = (name: string): string =>
    `${name.toLowerCase().replace(/\W/g, "-").slice(0, 40)}-${tools.findIndex((it) => it.name === name)}`;
  const documentOf = ({ name, description, parameters }: Tool, examples?: string[]): object =>
    line(name, parameters ? [start(parameters)] : [], {
      slug: slugOf(name),
      description,
      examples,
    });

  async function report(label: string, projectId: string): Promise<void> {
    const places: number[] = [];
    for (const { text, tool } of questions) {
      const address = `/projects/${projectId}/capabilities/search`;
      const { data, warnings } = await post<CapabilityMatches>(address, { query: text, limit: 50 });
      if (warnings[0]) throw new Error(warnings[0].message);
      const slug = slugOf(tool);
      places.push(data.findIndex((match) => match.slug === slug));
    }
    const share = (list: number[], within: number): string =>
      `${((100 * list.filter((it) => it >= 0 && it < within).length) / list.length).toFixed(1)}%`;
    const halves = [0, 1].map((odd) => places.filter((_, index) => index % 2 === odd));
    const cells = [...[...halves, places].map((list) => share(list, 50)), share(places, 1)];
    console.log(`| ${label} | ${cells.join(" | ")} |`);
  }

  console.log(`${tools.length} workflows, ${questions.length} questions. The right one is:\n`);
  console.log("| ranked by | among the 50: even (tuned on) | odd (held out) | all | first: all |");
  console.log("| --- | --- | --- | --- | --- |");
  for (const withExamples of [false, true]) {
    const { id } = await post("/projects", { name: "Discovery" });
    await publishAll(
      post,
      id,
      tools.map((it) => documentOf(it, withExamples ? it.examples : undefined)),
    );
    const suffix = withExamples ? ", with examples" : "";
    await report(`words${suffix}`, id);
    await post(`/projects/${id}/llm-configs`, { name: "Local", api: "local", model });
    await report(`words and embeddings${suffix}`, id);
  }
}
