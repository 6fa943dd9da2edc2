// A landing zone in three stacks. `graft up --all` deploys them in the order in which they need each other.
import { hubStack } from "./hub.js";
import { managementStack } from "./management.js";
import { ordersStack } from "./orders.js";

const management = managementStack();
const hub = hubStack(management);

export default [management.stack, hub.stack, ordersStack(management, hub)];
