import { Stack } from "graft-iac";
import { DatabaseAccount, SqlContainer, SqlDatabase } from "graft-iac/azure/documentdb";
import { ActionGroup } from "graft-iac/azure/insights";
import { ResourceGroup } from "graft-iac/azure/resources";
import { Namespace, Queue, Subscription, Topic } from "graft-iac/azure/servicebus";
import { Database, FirewallRule, Server } from "graft-iac/azure/sql";
import { guidOf, LOCATION, tagsOf, teamNames, uniqueName } from "./shape.js";

// Each team has 20 resources: a group and an action group; a Service Bus namespace with three queues, a topic and two
// subscriptions; a Cosmos DB account with a database and three containers; a SQL server with three databases and two
// firewall rules.

const stack = new Stack("services", { location: LOCATION });

for (const team of teamNames(Number(process.env.BENCH_SIZE))) {
  const resourceGroup = new ResourceGroup(stack, `rg-${team}`, {
    tags: tagsOf(team, process.env.BENCH_RELEASE),
  });
  const common = { resourceGroup, tags: tagsOf(team) };
  new ActionGroup(stack, `ag-${team}`, {
    ...common,
    location: "global",
    groupShortName: team,
    enabled: true,
    emailReceivers: [{ name: "on-call", emailAddress: `${team}@example.com` }],
  });

  const bus = new Namespace(stack, uniqueName(`sb-${team}-`), { ...common, sku: { name: "Standard" } });
  for (const name of ["orders", "payments", "mail"])
    new Queue(stack, name, { parent: bus, maxDeliveryCount: 5 });
  const topic = new Topic(stack, "events", { parent: bus });
  for (const name of ["audit", "search"])
    new Subscription(stack, name, { parent: topic, lockDuration: "PT2M" });

  const account = new DatabaseAccount(stack, uniqueName(`cosmos-${team}-`), {
    ...common,
    databaseAccountOfferType: "Standard",
    locations: [{ locationName: LOCATION, failoverPriority: 0 }],
  });
  const database = new SqlDatabase(stack, "shop", { parent: account, resource: { id: "shop" } });
  for (const id of ["carts", "orders", "users"])
    new SqlContainer(stack, id, { parent: database, resource: { id, partitionKey: { paths: ["/id"] } } });

  const server = new Server(stack, uniqueName(`sql-${team}-`), {
    ...common,
    administrators: {
      administratorType: "ActiveDirectory",
      azureADOnlyAuthentication: true,
      login: "admins",
      sid: guidOf(1),
      tenantId: guidOf(0),
    },
  });
  for (const name of ["sales", "stock", "staff"])
    new Database(stack, name, { parent: server, sku: { name: "S0" } });
  for (const [index, name] of ["office", "runner"].entries()) {
    const address = `203.0.113.${index + 1}`;
    new FirewallRule(stack, name, { parent: server, startIpAddress: address, endIpAddress: address });
  }
}

export default stack;
