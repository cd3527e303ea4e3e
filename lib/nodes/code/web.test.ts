import * as crypto from "node:crypto";
import { expect, it } from "vitest";
import { line } from "@/test/documents";
import { useRuntime } from "@/test/runtime";

const api = useRuntime();
const coded = (code) => line("Code", [{ id: "code", type: "code", config: { code } }]);

it("gives what Node gives for addresses, base64 and hashes", async () => {
  const code = `
    const url = new URL("../b?x=1&x=2&y=%C3%A9#top", "https://Bücher.example:443/a/c/");
    const { searchParams } = url;
    searchParams.set("x", "a b&c");
    searchParams.append("z", 3);
    searchParams.delete("y");
    url.pathname += "/ü";
    const href = url.href;
    url.search = "?k=v";
    return {
      href, origin: url.origin, query: [...searchParams], parses: URL.canParse("nope"),
      form: String(new URLSearchParams({ a: "ä", b: 1 })), latin: atob(btoa("ÿ\\0")).length,
      hash: crypto.createHash("sha256").update("é").update("ff", "hex").digest("hex"),
      hmac: crypto.createHmac("sha1", "key").update("text").digest("base64"),
    };`;
  const { output } = await (await api.project()).run(coded(code));
  expect(output).toEqual(Function("crypto", code)(crypto));
});

it("reads variables and the user, and names the line of a bad address", async () => {
  const project = await api.project();
  await api.ok("POST", `/projects/${project.id}/variables`, { name: "rate", value: 3 });
  const reads = coded(
    `const { rate } = vars; return { rate, who: user.id, text: base64.decode(base64.encode("€")) };`,
  );
  const { output } = await project.run(reads, undefined, { user_id: "u1" });
  expect(output).toEqual({ rate: 3, who: "u1", text: "€" });
  const { error } = await project.run(coded(`\nreturn { url: new URL("nope") };`));
  expect(error.message).toMatch(/line 2.*Invalid URL/);
});
