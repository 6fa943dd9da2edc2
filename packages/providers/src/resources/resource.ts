import type { Stack } from "../stack.js";
import { DECLARATION } from "./brand.js";
import { Declared, type Description, type ResourceOptions } from "./declared.js";

/** A declared Azure resource, of a typed class or generic. */
export abstract class Resource extends Declared {
  /** Its Azure id. A plain string, so it also works as a map key. */
  readonly id: string;
  /** The last part of its id. */
  readonly name: string;

  protected constructor(
    stack: Stack,
    options: ResourceOptions | undefined,
    describe: (isNew: boolean) => Description & { readonly id: string },
  ) {
    super(stack, options, describe);
    this.id = this[DECLARATION].id as string;
    this.name = this.id.slice(this.id.lastIndexOf("/") + 1);
  }
}
