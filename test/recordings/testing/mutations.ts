import { isList, isObject, type Json, type JsonObject, memberOf } from "#core";
import type { Pair } from "./pairs.js";

/** The recorded body with one value changed. */
export interface Mutation {
  readonly place: string;
  readonly body: JsonObject;
}

/** Places that no write can change, so that declaring them says nothing. Some clients send them all the same. */
const NOT_SETTINGS = [
  // ARM's contract gives these to the service.
  /^\.(id|name|type|systemData\..*)$/i,
  /\.(etag|provisioningState|resourceGuid)$|^\.identity\.(.+\.)?(principal|tenant|client)Id$/i,
  // The SDKs' models mark these read-only.
  /\.(runningStatus|outboundIpAddresses\[\d+]|latest(Ready)?Revision\w+|customDomainVerificationId)$/,
  /\.(eventStreamEndpoint|ingress\.fqdn|ephemeralStorage|hasBgpOverride|networkInterfaceIPConfiguration\.id)$/,
  /\.(subnets\[\d+]|routes\[\d+]|publicIPAddress)\.type$/,
  // Azure Policy stamps these on an assignment.
  /^\.properties\.metadata\.(created|updated)(By|On)$/,
  // Azure works these out: a pool's machines, a vault's address, and the rules that use a redirect.
  /\.virtualMachineNodesStatus\[|\.vaultUri$|\.redirectConfigurations\[\d+]\.properties\.\w+\[\d+]\.id$/,
];

function changed(value: string | number | boolean): Json {
  if (typeof value === "string") return `${value}x`;
  return typeof value === "number" ? value + 1 : !value;
}

function* variants(value: Json, live: Json | undefined, place: string): Generator<[string, Json]> {
  if (isList(value)) {
    for (const [index, entry] of value.entries()) {
      const held = isList(live) ? live[index] : undefined;
      // In a set of rule numbers, the next number may be a member already.
      if (typeof entry === "number" && isList(live) && live.includes(changed(entry))) continue;
      for (const [at, other] of variants(entry, held, `${place}[${index}]`))
        yield [at, value.with(index, other)];
    }
  } else if (isObject(value)) {
    for (const [name, member] of Object.entries(value)) {
      for (const [at, other] of variants(member, memberOf(live, name), `${place}.${name}`))
        yield [at, { ...value, [name]: other }];
    }
  } else if (
    value !== null &&
    changed(value) !== (live ?? false) &&
    !NOT_SETTINGS.some((fixed) => fixed.test(place))
  ) {
    yield [place, changed(value)];
  }
}

/** Every way to change one value of the pair's `put` to one that Azure does not hold. A body with none gains one. */
export function mutationsOf({ type, put, get }: Pair): Mutation[] {
  const all = [...variants(put, get, "")]
    // It says how to make a vault, and nothing about one that is there.
    .filter(([place]) => !(/^Microsoft\.KeyVault\/vaults$/i.test(type) && place === ".properties.createMode"))
    .map(([place, body]) => ({ place, body: body as JsonObject }));
  return all.length > 0 ? all : [{ place: ".properties.added", body: { ...put, properties: { added: 1 } } }];
}
