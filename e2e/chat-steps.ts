import type { Page } from "@playwright/test";

/** Drags a file onto the conversation, and waits until it has been uploaded and read. */
export async function dropFile(page: Page, name: string, bytes: Buffer): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
      return transfer;
    },
    { name, bytes: [...bytes] },
  );
  const messages = page.getByRole("region", { name: "Messages" });
  await messages.dispatchEvent("dragenter", { dataTransfer });
  await page.getByText("Drop files to attach them").waitFor();
  await messages.dispatchEvent("drop", { dataTransfer });
  await page.getByRole("list", { name: "Files to send" }).locator("[aria-haspopup]").waitFor();
}
