import type { Edit } from "#core";
import { generalPatchStep, isRemoval, updateModelCovers } from "./general-patch.js";
import { withoutMasks } from "./hidden-secrets.js";
import { patchStep } from "./patch.js";
import { putStep } from "./put.js";
import type { Step, Update } from "./step.js";

/** The edits that each kind of call would carry. `byPatch` is `undefined` when some of them need a PUT. */
interface Carried {
  readonly byPut: readonly Edit[];
  readonly byPatch: readonly Edit[] | undefined;
}

const losesSecret = ({ gaps = [] }: Step): boolean => gaps.some(({ hidden }) => hidden === "never");

/** PUT or PATCH, for the changes to a resource that have no endpoint of their own. */
export function ownWrite(update: Update, { byPut, byPatch }: Carried): Step {
  const put = (): Step => withoutMasks(putStep(update, byPut), update);
  if (!byPatch) return put();
  if (update.type.profile?.patch) {
    const patch = patchStep(update, byPatch);
    return patch ? withoutMasks(patch, update) : put();
  }
  if (!updateModelCovers(update, byPatch)) return put();
  const patch = withoutMasks(generalPatchStep(update, byPatch), update);
  if (!byPatch.some(isRemoval)) return patch;
  // Not every service takes `null` as a removal, so a PUT is surer, unless it would cost a secret that no read shows.
  const whole = put();
  return losesSecret(whole) && !losesSecret(patch) ? patch : whole;
}
