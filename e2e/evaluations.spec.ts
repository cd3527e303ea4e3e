import { expect } from "@playwright/test";
import { byPurpose, call, line, superAgent } from "@/test/documents";
import { startModelServer } from "@/test/model-server";
import { expectAccessible } from "./accessibility";
import { test } from "./editor-fixture";
import { addToEvaluation, expectChanges, runEvaluation } from "./evaluation-steps";

test("a set from a gap and a CSV shows what an unpublished workflow would gain", async ({
  page,
  project,
}) => {
  const model = await startModelServer(
    byPurpose({
      turn: ({ body, toolNames, toolResults }) => {
        if (toolResults.length > 0) return { text: "Here is what I found." };
        const question = String(body.messages.at(-1)?.content);
        const tool = toolNames.find(
          (name) => name.startsWith("uc_") && question.includes(name.slice(3)),
        );
        return { calls: [tool ? call(tool) : call("__report_gap", { need: "parking" })] };
      },
      output: () => ({ text: '{"reason":"It is polite.","meets_rubric":true}' }),
    }),
  );
  const connection = { name: "Scripted", base_url: model.url, model: "scripted" };
  await project.api("POST", `/projects/${project.id}/llm-configs`, connection);
  for (const name of ["Leave", "Payslip"]) await project.create(line(name), { published: true });
  const door = await project.create(line("Front door", [superAgent()]), { published: true });
  for (const [user_id, message] of [
    ["ann", "Is there parking?"],
    ["bob", "A parking permit, please"],
  ])
    await project.api("POST", `/workflows/${door}/executions`, {
      input: { message },
      user_id,
      wait: true,
    });

  await project.visit(page, "/gaps");
  await addToEvaluation(page, page, "Front door checks");
  const cases = page.getByRole("list", { name: "Cases" }).getByRole("listitem");
  await expect(cases).toHaveCount(2);

  await page.getByRole("button", { name: "Import CSV" }).click();
  const upload = async (text: string) => {
    const file = { name: "cases.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
    await page.getByLabel("CSV file").setInputFiles(file);
    await page.getByRole("button", { name: "Import", exact: true }).click();
  };
  await upload("question;capability\nMy leave?;leaf\n");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText('Did you mean "leave"?');
  await upload("question;capability\nMy leave?;leave\nIs leave on my slip?;payslip\n");
  await expect(cases).toHaveCount(4);

  await page.getByRole("button", { name: "Add case" }).click();
  await page.getByLabel("Question").fill("<b>My payslip?</b>");
  await page.getByRole("button", { name: "Add payslip" }).click();
  await page.getByLabel("Rubric").fill("Is polite");
  await page.getByRole("button", { name: "Save case" }).click();
  await expect(cases.last()).toContainText("<b>My payslip?</b>Takes payslip · Rubric: Is polite");

  await runEvaluation(page);
  const figures = page.getByRole("list", { name: "Figures" });
  await expect(figures).toContainText("40%95% interval 12 to 77%");
  await expect(page.getByRole("table", { name: "Capabilities taken" })).toContainText(
    "payslipleave1",
  );

  await project.create(line("Parking"));
  await runEvaluation(page, ["Parking"]);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Draft of parking");
  await expectChanges(page, { gained: 2, lost: 0 });
  const results = page.getByRole("list", { name: "Results" }).getByRole("listitem");
  await expect(results.last()).toContainText("Model-judged");
  await expectAccessible(page);

  await page.getByRole("radio", { name: "Wrong" }).click();
  await expect(results).toHaveCount(1);
  await results.getByRole("link", { name: "Open run" }).click();
  await expect(page.getByText("A run of the evaluation set Front door checks")).toBeVisible();
  await model.close();
});
