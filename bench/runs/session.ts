/** Makes a product's first account, and gives the `cookie` header of its session. */
export async function firstAccount(url: string, account: object): Promise<string> {
  const reply = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(account),
  });
  if (!reply.ok) throw new Error(`${url}: ${await reply.text()}`);
  const cookies = reply.headers.getSetCookie();
  return cookies.map((cookie) => cookie.split(";")[0]).join("; ");
}

/** Fails unless the page is served, with no redirect, and holds this text. */
export async function visit(url: string, cookie: string, expected: string): Promise<void> {
  const reply = await fetch(url, { headers: { cookie, accept: "text/html" }, redirect: "manual" });
  const text = await reply.text();
  if (reply.status !== 200 || !text.includes(expected)) {
    throw new Error(`${url} gave ${reply.status}, and should give 200 with "${expected}".`);
  }
}
