import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { settings } from "@/lib/platform/settings/settings";

const CIPHER = "aes-256-gcm";
const FORMAT = "v1.";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** The secret also signs cookies, so the key is derived from it for this one purpose. */
function key(): Buffer {
  return Buffer.from(hkdfSync("sha256", settings().secret, "", "switchboard stored secrets", 32));
}

/**
 * Encrypts text for storage. `owner` (a project's id, say) is bound into the result, so a value
 * copied to another owner's row does not decrypt.
 */
export function encrypt(text: string, owner: string): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key(), nonce).setAAD(Buffer.from(owner));
  const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return FORMAT + Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64url");
}

export function decrypt(stored: string, owner: string): string {
  const bytes = Buffer.from(stored.slice(FORMAT.length), "base64url");
  const nonce = bytes.subarray(0, NONCE_BYTES);
  const tag = bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES);
  const body = bytes.subarray(NONCE_BYTES + TAG_BYTES);
  try {
    const decipher = createDecipheriv(CIPHER, key(), nonce, { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(owner)).setAuthTag(tag);
    return Buffer.concat([decipher.update(body), decipher.final()]).toString("utf8");
  } catch (cause) {
    const reason = "it is damaged, or was written under another SWITCHBOARD_SECRET";
    throw new Error(`A stored secret cannot be decrypted: ${reason}.`, { cause });
  }
}
