import { SECRETS } from "./secrets.js";
import type { FactTable } from "./table.js";

export const FACTS: readonly FactTable[] = [SECRETS];
