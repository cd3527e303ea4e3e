import type { FrameLocator, Page } from "@playwright/test";

/** Goes to a page that has the script tag, and opens its chat. */
export async function openBubble(page: Page, url: string): Promise<FrameLocator> {
  await page.goto(url);
  await page.getByRole("button", { name: "Chat" }).click();
  return page.frameLocator("switchboard-chat iframe");
}

export async function askInBubble(bubble: FrameLocator, message: string): Promise<void> {
  const field = bubble.getByRole("textbox", { name: "Message" });
  await field.fill(message);
  await field.press("Enter");
}
