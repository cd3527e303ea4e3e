import { expect, it } from "vitest";
import { clientAddress } from "./client-address";

it.each([
  ["203.0.113.1", "198.51.100.7", "203.0.113.1"],
  ["127.0.0.1", "", "127.0.0.1"],
  ["::ffff:10.0.0.2", "198.51.100.1, 198.51.100.7:4000, 10.0.0.3", "198.51.100.7"],
  ["::1", "[2001:db8:1:2::9]:443", "8193:3512:1:2"],
  ["10.0.0.2", "nonsense", "10.0.0.2"],
])("an attempt from peer %s, forwarded for %j, counts against %s", (peer, forwarded, address) => {
  const headers = new Headers({ "x-switchboard-peer": peer, "x-forwarded-for": forwarded });
  expect(clientAddress(headers)).toBe(address);
});
