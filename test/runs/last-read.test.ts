import { memoryLedger, secret } from "graft-iac";
import { StorageAccount } from "graft-iac/azure/storage";
import { Site } from "graft-iac/azure/web";
import { describe, expect, it, vi } from "vitest";
import { ACCOUNT, valuesOf } from "../harness/bodies.js";
import { useEstate } from "../harness/estate.js";

/** All that the run does, in order. */
const log = vi.hoisted((): string[] => []);

vi.mock("node:crypto", async (original) => {
  const crypto = await original<typeof import("node:crypto")>();
  const logged =
    (digest) =>
    (...args) => {
      log.push("digest");
      return digest(...args);
    };
  return {
    ...crypto,
    hash: logged(crypto.hash),
    scrypt: logged(crypto.scrypt),
    scryptSync: logged(crypto.scryptSync),
  };
});

const estate = useEstate();
const DATA = "Storage/storageAccounts/data";
const account = (ip) => (stack) =>
  new StorageAccount(stack, "data", {
    resourceGroup: "rg",
    ...ACCOUNT,
    networkRuleSet: { defaultAction: "Deny", ipRules: [{ iPAddressOrRange: ip }] },
  });
const site = (key) => (stack) =>
  new Site(stack, "shop", {
    resourceGroup: "rg",
    siteConfig: { appSettings: [{ name: "KEY", value: secret(key) }] },
  });

function loggingLedger() {
  const ledger = memoryLedger();
  const [write, tryLock] = [ledger.write.bind(ledger), ledger.tryLock.bind(ledger)];
  ledger.write = (...args) => {
    log.push("ledger");
    return write(...args);
  };
  ledger.tryLock = async (...args) => {
    const lease = await tryLock(...args);
    const held = () => {
      log.push("ledger");
      return lease.held();
    };
    return { held, release: () => lease.release() };
  };
  return ledger;
}

describe("where Azure enforces no etag", () => {
  it.each([
    ["a storage account's firewall", account("1.1.1.1"), account("2.2.2.2")],
    ["a site's settings", site("first"), site("second")],
  ])("no ledger call or digest lies between the last read and the write: %s", async (_, before, after) => {
    const ledger = loggingLedger();
    await estate.stack(before).up({ ...estate.options, ledger });
    log.length = 0;
    const onEvent = (event) => log.push(event.type === "request" ? event.method : event.type);
    await estate.stack(after).up({ ...estate.options, ledger, onEvent });
    const untilCall = log.slice(0, log.indexOf("call"));
    const sinceLastGet = untilCall.slice(untilCall.lastIndexOf("GET"));
    expect(untilCall).toEqual(expect.arrayContaining(["ledger", "digest"]));
    expect(sinceLastGet.filter((each) => each !== "GET" && each !== "POST")).toEqual([]);
  });

  it("a change that comes while the intent is being saved is kept", async () => {
    const ledger = memoryLedger();
    await estate.stack(account("1.1.1.1")).up({ ...estate.options, ledger });
    const write = ledger.write.bind(ledger);
    const ipRules = ["1.1.1.1", "9.9.9.9"].map((value) => ({ value }));
    ledger.write = async (...args) => {
      ledger.write = write;
      await estate.byHand("PATCH", DATA, { properties: { networkAcls: { defaultAction: "Deny", ipRules } } });
      return write(...args);
    };
    await estate.stack(account("2.2.2.2")).up({ ...estate.options, ledger });
    expect(valuesOf(estate.get(DATA).properties.networkAcls.ipRules)).toEqual(["2.2.2.2", "9.9.9.9"]);
  });
});
