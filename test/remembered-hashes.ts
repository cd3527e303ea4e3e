// What `lib` gets for `better-auth/crypto` under Vitest. Most test accounts have the same password,
// so it is hashed once a worker. The hash is a real one, and every check of a password is made in full.
import { hashPassword as hashAnew } from "better-auth/crypto";

export * from "better-auth/crypto";

const hashes = new Map<string, Promise<string>>();

export function hashPassword(password: string): Promise<string> {
  if (!hashes.has(password)) hashes.set(password, hashAnew(password));
  return hashes.get(password)!;
}
