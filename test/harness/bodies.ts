import type { TestEstate } from "./estate.js";

export const guid = (number: number): string => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;

export const ACCOUNT = { sku: { name: "Standard_LRS" }, kind: "StorageV2" } as const;
export const VAULT = { tenantId: guid(0), sku: { family: "A", name: "standard" } } as const;
export const SYSTEM_POOL = { name: "system", mode: "System", count: 1, vmSize: "Standard_D2s_v5" } as const;

export function policy(principal: number, ...secrets: string[]) {
  return { tenantId: guid(0), objectId: guid(principal), permissions: { secrets } };
}

export function valuesOf(rules: readonly { value: string }[] | undefined): string[] {
  return (rules ?? []).map(({ value }) => value).sort();
}

/** What a site's `config/{section}/list` answers. */
export async function listed(estate: TestEstate, site: string, section = "appsettings"): Promise<object> {
  return ((await estate.byHand("POST", `${site}/config/${section}/list`)) as { properties: object })
    .properties;
}

/** A listener, a pool and the rule between them, all under one name, as a program declares them. */
export function routing(gatewayId: string, name: string, priority: number) {
  const ref = (list: string) => ({ id: `${gatewayId}/${list}/${name}` });
  return {
    frontendPorts: [{ name, port: 8000 + priority }],
    httpListeners: [{ name, protocol: "Http", frontendPort: ref("frontendPorts") }],
    backendAddressPools: [{ name }],
    requestRoutingRules: [
      { name, priority, httpListener: ref("httpListeners"), backendAddressPool: ref("backendAddressPools") },
    ],
  };
}

/** Lists of entries as a program declares them, in the shape of the REST body. */
export function asRest(lists: Record<string, readonly { name: string }[]>): Record<string, object[]> {
  return Object.fromEntries(
    Object.entries(lists).map(([list, entries]) => [
      list,
      entries.map(({ name, ...properties }) => ({ name, properties })),
    ]),
  );
}
