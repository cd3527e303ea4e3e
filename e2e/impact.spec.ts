import { expect } from "@playwright/test";
import { chain, test } from "./editor-fixture";

test("unpublishing, rolling back and deleting first show who is affected", async ({
  page,
  project,
}) => {
  const published = { published: true };
  const id = await project.create(chain("Rates"), published);
  const { revision, draft } = await project.workflow(id);
  await project.api("PUT", `/workflows/${id}`, {
    revision,
    draft: { ...draft, description: "Exchange rates." },
  });
  await project.api("POST", `/workflows/${id}/publish`, {});
  await project.create(chain("Front door", { id: "agent", type: "orchestrator" }), published);
  const call = { id: "convert", type: "sub_workflow", config: { workflow_id: id } };
  const callers = [];
  for (const name of ["Invoice", "Quote", "Refund", "Payroll", "Budget"])
    callers.push(await project.create(chain(name, call), published));
  const dialog = page.getByRole("alertdialog");

  await project.visit(page, `/workflows/${id}`);
  await page.getByRole("button", { name: "Versions" }).click();
  await page.getByRole("button", { name: "Roll back" }).click();
  await expect(dialog).toContainText("Front door › agent sees a change in Rates (description)");
  await dialog.getByRole("button", { name: "Cancel" }).click();

  await page.getByRole("button", { name: "Unpublish" }).click();
  await expect(dialog).toContainText("Front door › agent loses Rates (not published)");
  const broken = dialog.getByRole("list", { name: "Breaks 5 callers" }).getByRole("listitem");
  await expect(broken).toHaveCount(4);
  await dialog.getByRole("button", { name: "Show 1 more" }).click();
  await expect(broken).toHaveCount(5);
  await expect(dialog.getByRole("link", { name: "Invoice › convert" })).toHaveAttribute(
    "href",
    `/projects/${project.id}/workflows/${callers[0]}?node=convert`,
  );

  await page.goto(page.url().replace(`/workflows/${id}`, ""));
  const askToDelete = async (name: string) => {
    await page.getByRole("button", { name: `Actions for ${name}` }).click();
    await page.getByRole("menuitem", { name: "Delete" }).click();
  };
  await askToDelete("Rates");
  await expect(dialog).toContainText('It calls "Rates", which would no longer exist.');
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await askToDelete("Front door");
  await expect(dialog).toContainText("No agent’s tools change");
  await dialog.getByRole("button", { name: "Delete workflow" }).click();
  await expect(page.getByRole("link", { name: "Front door", exact: true })).toBeHidden();
});
