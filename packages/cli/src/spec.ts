import type { Option } from "commander";
import type { Handler } from "./session.js";

/** One command. Its code is loaded only when it runs. */
export interface Spec {
  /** Its words, such as `stack rename`. */
  readonly name: string;
  readonly summary: string;
  /** Each argument's syntax, with its description. */
  readonly args?: Readonly<Record<string, string>>;
  readonly flags?: readonly Option[];
  readonly notes?: string;
  readonly examples: readonly string[];
  readonly load: () => Promise<Handler>;
}

/** How help describes an argument that is a resource's id. */
export const ID = "an Azure id, GROUP, or GROUP/NAMESPACE/TYPE/NAME";
