import {
  ADDRESSES,
  APPS,
  IDENTITIES,
  IMAGE,
  LOCATION,
  PORTS,
  ROUTE_TABLES,
  SUBNETS,
  tagsOf,
  teamNames,
} from "./shape.js";

/** Azure fills in the actions, and Terraform plans to remove them unless they are listed. */
const DELEGATION = {
  name: "Microsoft.App/environments",
  actions: ["Microsoft.Network/virtualNetworks/subnets/join/action"],
};

type Attributes = Record<string, string | number | boolean | object>;

/** An expression, which is written with no quotes. */
class Expression {
  constructor(readonly text: string) {}
}

/** A list of objects becomes repeated blocks; `tags` is the one map. */
function hcl(attributes: Attributes): string {
  const value = (each: unknown): string => {
    if (each instanceof Expression) return each.text;
    return Array.isArray(each) ? `[${each.map(value).join(", ")}]` : JSON.stringify(each);
  };
  const isBlock = (each: unknown): each is Attributes => Object.getPrototypeOf(each) === Object.prototype;
  const lines = Object.entries(attributes).flatMap(([name, each]) => {
    const items = [each].flat();
    return name !== "tags" && items.every(isBlock)
      ? items.map((item) => `${name} ${hcl(item)}`)
      : `${name} = ${value(each)}`;
  });
  return `{\n${lines.join("\n")}\n}`;
}

/** Adds a resource, and gives a way to refer to its attributes. */
type Add = (type: string, name: string, attributes: Attributes) => (attribute: string) => Expression;

function addNetwork(add: Add, team: string, common: Attributes): Expression {
  for (const name of ADDRESSES)
    add("public_ip", `pip-${team}-${name}`, { ...common, sku: "Standard", allocation_method: "Static" });
  const route = { name: "default", address_prefix: "0.0.0.0/0", next_hop_type: "Internet" };
  const tables = ROUTE_TABLES.map((name) =>
    add("route_table", `rt-${team}-${name}`, { ...common, route })("id"),
  );
  const security_rule = PORTS.map((port, index) => ({
    name: `allow-${port}`,
    priority: 100 + index,
    direction: "Inbound",
    access: "Allow",
    protocol: "Tcp",
    source_address_prefix: "*",
    source_port_range: "*",
    destination_address_prefix: "*",
    destination_port_range: port,
  }));
  const subnet = SUBNETS.map((name, index) => ({
    name,
    address_prefixes: [`10.0.${index * 2}.0/23`],
    security_group: add("network_security_group", `nsg-${team}-${name}`, { ...common, security_rule })("id"),
    route_table_id: tables[index % tables.length],
    ...(name === "apps" && {
      delegation: [{ name, service_delegation: [DELEGATION] }],
    }),
  }));
  return add("virtual_network", `vnet-${team}`, { ...common, address_space: ["10.0.0.0/16"], subnet })("id");
}

function addTeam(add: Add, team: string): void {
  const tags = tagsOf(team);
  const resource_group_name = add("resource_group", `rg-${team}`, { location: LOCATION, tags })("name");
  const common = { resource_group_name, location: LOCATION, tags };
  add("log_analytics_workspace", `log-${team}`, {
    ...common,
    tags: tagsOf(team, "0"),
    sku: "PerGB2018",
    retention_in_days: 30,
  });
  const vnetId = addNetwork(add, team, common);
  const identities = IDENTITIES.map((name) => add("user_assigned_identity", `id-${team}-${name}`, common));
  const environment = add("container_app_environment", `cae-${team}`, {
    ...common,
    infrastructure_subnet_id: new Expression(`format("%s/subnets/apps", ${vnetId.text})`),
  });
  for (const [index, name] of APPS.entries()) {
    const identity = identities[index % identities.length];
    const env = { name: "AZURE_CLIENT_ID", value: identity?.("client_id") };
    add("container_app", `ca-${team}-${name}`, {
      resource_group_name,
      tags,
      container_app_environment_id: environment("id"),
      revision_mode: "Single",
      identity: { type: "UserAssigned", identity_ids: [identity?.("id")] },
      ingress: {
        external_enabled: true,
        target_port: 8080,
        traffic_weight: { latest_revision: true, percentage: 100 },
      },
      template: { container: { name, image: IMAGE, cpu: 0.5, memory: "1Gi", env } },
    });
  }
}

/** The estate of estate.ts, a block for each resource: with `count`, each would wait for all of those it refers to. */
export function terraformEstate(size: number): string {
  const blocks: string[] = [];
  const add: Add = (type, name, attributes) => {
    blocks.push(`resource "azurerm_${type}" "${name}" ${hcl({ name, ...attributes })}`);
    return (attribute) => new Expression(`azurerm_${type}.${name}.${attribute}`);
  };
  for (const team of teamNames(size)) addTeam(add, team);
  return blocks.join("\n");
}
