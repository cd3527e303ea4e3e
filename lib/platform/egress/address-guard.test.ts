import { describe, expect, it } from "vitest";
import { checkLiteralAddress, permittedAddresses, restrictedKind } from "./address-guard";

const resolvingTo =
  (...addresses) =>
  async () =>
    addresses.map((address) => ({ address, family: address.includes(":") ? 6 : 4 }));

describe("restrictedKind", () => {
  it.each([
    ["127.8.9.1", "loopback"],
    ["::1", "loopback"],
    ["10.1.2.3", "private"],
    ["172.31.0.1", "private"],
    ["192.168.0.1", "private"],
    ["fd12::1", "private"],
    ["169.254.1.1", "link-local"],
    ["fe80::1", "link-local"],
    ["fe80::1%eth0", "link-local"],
    ["fec0::1", "reserved"],
    ["::ffff:0:a00:1", "reserved"],
    ["100.64.0.1", "carrier-grade NAT"],
    ["224.0.0.1", "multicast"],
    ["ff02::1", "multicast"],
    ["0.0.0.0", "reserved"],
    ["::", "reserved"],
    ["255.255.255.255", "reserved"],
    ["198.18.0.1", "reserved"],
    ["::ffff:10.0.0.1", "private"],
    ["::7f00:1", "reserved"],
    ["64:ff9b::7f00:1", "loopback"],
    ["64:ff9b:1::1", "reserved"],
    ["2002:7f00:1::", "reserved"],
    ["2001::1", "reserved"],
  ])("calls %s %s", (address, kind) => {
    expect(restrictedKind(address)).toBe(kind);
  });

  it.each(["93.184.216.34", "172.32.0.1", "2606:2800::1", "64:ff9b::5db8:d822"])(
    "calls %s public",
    (address) => expect(restrictedKind(address)).toBeNull(),
  );
});

describe("an address in the URL", () => {
  it.each([
    "2130706433",
    "0x7f.1",
    "0177.0.0.1",
    "127.1",
    "127.0.0.1.",
    "%31%32%37.0.0.1",
    "①②⑦。0。0。1",
    "example.com@127.0.0.1",
    "[::ffff:127.0.0.1]",
    "[0:0:0:0:0:FFFF:7F00:1]",
    "[0::0:1]",
  ])("is refused when spelt %s", (host) => {
    const check = () => checkLiteralAddress(new URL(`http://${host}/`), []);
    expect(check).toThrow(/loopback.*SWITCHBOARD_ALLOW_HOSTS/);
  });

  it("is allowed by host, or by host and port", () => {
    const check = (url, allowed) => () => checkLiteralAddress(new URL(url), [allowed]);
    expect(check("http://10.0.0.1:81", "10.0.0.1")).not.toThrow();
    expect(check("https://10.0.0.1", "10.0.0.1:443")).not.toThrow();
    expect(check("http://[::1]:81", "[::1]")).not.toThrow();
    expect(check("http://10.0.0.1:82", "10.0.0.1:81")).toThrow();
    expect(check("http://10.0.0.2", "10.0.0.1")).toThrow();
  });
});

describe("a name", () => {
  const url = new URL("http://service.test/");

  it("is refused when it resolves to a private address", async () => {
    await expect(permittedAddresses(url, [], resolvingTo("10.0.0.1"))).rejects.toMatchObject({
      code: "address_blocked",
      message: expect.stringContaining("service.test resolves to 10.0.0.1"),
    });
  });

  it("keeps only its public addresses", async () => {
    const found = await permittedAddresses(url, [], resolvingTo("10.0.0.1", "93.184.216.34"));
    expect(found).toEqual([{ address: "93.184.216.34", family: 4 }]);
  });

  it.each(["service.test", "service.test:80", "10.0.0.1"])("is allowed by %s", async (allowed) => {
    expect(await permittedAddresses(url, [allowed], resolvingTo("10.0.0.1"))).toHaveLength(1);
  });
});
