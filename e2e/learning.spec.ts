import { expect, type Page } from "@playwright/test";
import { edit, PARKING } from "@/test/authoring";
import { byPurpose, call, end, line, superAgent, turns } from "@/test/documents";
import { type Script, startModelServer } from "@/test/model-server";
import { gate } from "@/test/web-service";
import { expectAccessible } from "./accessibility";
import { test } from "./editor-fixture";
import { canvasNode, expectSaved, panel, publish } from "./editor-steps";
import { addToEvaluation, expectChanges, runEvaluation } from "./evaluation-steps";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

/** Each user's question, and what the model calls the missing capability. */
const ASKED = [
  ["ann", "Where can I leave my car?", "parking"],
  ["ben", "Do visitors need a permit for the garage?", "visitor parking"],
  ["cem", "Is there a space for my van?", "parking"],
];

/** Takes the capability that fits if it is offered, and passes on what that says. */
const delegate: Script = ({ body, toolNames, toolResults: [result] }) => {
  if (result) return { text: /Park on level 2|18 days/.exec(result)?.[0] ?? "I cannot help." };
  const question = String(body.messages.at(-1)?.content);
  const tool = question.includes("holiday") ? "uc_holiday" : "uc_parking";
  const need = ASKED.find(([, asked]) => asked === question)?.[2];
  return { calls: [toolNames.includes(tool) ? call(tool) : call("__report_gap", { need })] };
};

test("three questions become a gap, a draft, a proof and an answer", async ({ page, project }) => {
  const [edited, mayGoOn] = [gate(), gate()];
  const drafting = turns([edit(PARKING)], [call("test_draft", { input: { message: "hi" } })], {
    text: "It now says where to park.",
  });
  const author: Script = async (request) => {
    if (request.toolResults.length === 1) await (edited.open(), mayGoOn.opened);
    return drafting(request);
  };
  const turn: Script = (request) =>
    (request.toolNames.includes("edit_draft") ? author : delegate)(request);
  const model = await startModelServer(byPurpose({ turn }));
  const connection = { name: "Model", base_url: model.url, model: "scripted" };
  await project.api("POST", `/projects/${project.id}/llm-configs`, connection);
  const holiday = line("Holiday", [end("18 days")]);
  await project.create(holiday, { published: true });
  const door = await project.create(line("Front door", [superAgent()]), { published: true });
  const ask = (user_id: string, message: string) =>
    project.api("POST", `/workflows/${door}/executions`, {
      input: { message },
      user_id,
      wait: true,
    });
  const set = await project.api("POST", `/projects/${project.id}/evaluation-sets`, {
    name: "Checks",
    workflow_id: door,
  });
  const cases = [{ question: "How much holiday is left?", capabilities: ["holiday"] }];
  await project.api("POST", `/evaluation-sets/${set.id}/cases`, { cases });
  const gaps = page.getByRole("list", { name: "Gaps" }).locator("> li");
  const goTo = (name: string) =>
    page.getByRole("navigation", { name: "Project" }).getByRole("link", { name }).click();

  await test.step("three users ask in different words, and one gap shows", async () => {
    for (const [user, question] of ASKED)
      expect((await ask(user, question)).output.response).toBe("I cannot help.");
    await project.visit(page, "/gaps");
    await expect(gaps).toHaveText([/^parking3 questions from 3 users/]);
    await expect(gaps.getByRole("list", { name: "Questions" }).getByRole("link")).toHaveCount(3);
    await addToEvaluation(page, gaps);
    await runEvaluation(page);
  });

  await test.step("a workflow is drafted from it, through a reload and an edit", async () => {
    await goTo("Gaps");
    await press(page, "Draft a workflow");
    await page.getByLabel("What should it do?").fill("Say that everybody parks on level 2.");
    await press(page, "Draft it");
    await edited.opened;
    await page.waitForURL(/\/workflows\//);
    await page.reload();
    await expect(page.getByRole("status").filter({ hasText: "Editing" })).toBeVisible();
    await panel(page).getByLabel("Name", { exact: true }).fill("Car parking");
    await expectSaved(page);
    mayGoOn.open();
    await press(page, "Review the change");
    const sent = JSON.stringify(model.requests.at(-1)?.body.messages);
    for (const [, question] of ASKED) expect(sent).toContain(question);
  });

  const parking = page.url().split("/").at(-1)!;
  await test.step("the builder accepts the diff, which is one undo", async () => {
    const review = page.getByRole("dialog", { name: "Review the change" });
    await expect(review).toContainText("Added “answer”");
    await expect(review).toContainText("The draft was edited meanwhile");
    await expectAccessible(page);
    expect(await project.wiring(parking)).toEqual(["start>end"]);
    await press(page, "Accept");
    await expect(canvasNode(page, "answer")).toBeVisible();
    await press(page, "Undo");
    await expect(canvasNode(page, "answer")).toBeHidden();
    await press(page, "Redo");
    await expectSaved(page);
    expect(await project.workflow(parking)).toMatchObject({
      name: "Car parking",
      published_version: null,
      draft: { edges: PARKING.edges },
    });
  });

  await test.step("the evaluation shows those three answered, and none lost", async () => {
    await project.visit(page, `/evaluations/${set.id}`);
    await runEvaluation(page, ["Car parking"]);
    await expectChanges(page, { gained: 3, lost: 0 });
    await expect(page.getByRole("list", { name: "Figures" })).toContainText("100%");
  });

  await test.step("it is published, the gap closes, and the next user gets an answer", async () => {
    await project.visit(page, `/workflows/${parking}`);
    await publish(page);
    await goTo("Gaps");
    await expect(page.getByText("No open gaps")).toBeVisible();
    await page.getByRole("radio", { name: "Closed" }).click();
    await expect(gaps).toContainText("Car parking serves it now.");
    await goTo("Chat");
    await page.getByRole("textbox", { name: "Message" }).fill("Where does my motorbike go?");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("article")).toContainText("Park on level 2");
  });
  await model.close();
});
