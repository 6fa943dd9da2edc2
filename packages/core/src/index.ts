export { Gone } from "./apply/gone.js";
export { destroy, destroyIfExpired, destroyStack, plan, up } from "./apply/operations.js";
export type { Member } from "./apply/together/member.js";
export { planTogether } from "./apply/together/plan-together.js";
export { runTogether } from "./apply/together/run-together.js";
export { previewUndo, undo } from "./apply/undo.js";
export { parseDuration } from "./base/duration.js";
export * from "./base/errors.js";
export type * from "./base/estate-data.js";
export type { GraftEvent } from "./base/events.js";
export type * from "./base/history.js";
export * from "./base/json.js";
export type * from "./base/ledger.js";
export * from "./base/markers.js";
export type * from "./base/options.js";
export type * from "./base/ownership.js";
export * from "./base/path.js";
export { printedPath } from "./base/patterns.js";
export * from "./base/plan.js";
export type * from "./base/provider.js";
export type * from "./base/schema.js";
export { sharedRead } from "./base/shared-read.js";
export { captureSite, type Entrance } from "./base/site.js";
export * from "./base/stack-ref.js";
export * from "./base/user-rule.js";
export { history, runToUndo } from "./estate/history.js";
export { declaredDocuments, inspectAll, unmanaged } from "./estate/inventory.js";
export { owners } from "./estate/owners.js";
export { claimsOnBody, secretValuesIn } from "./estate/secret-values.js";
export { findStack, forgetStack, listStacks, outputsOf, renameStack, unlock } from "./estate/stacks.js";
export { checkLedger, type UnclaimedPart, unclaimedPartOf } from "./estate/unclaimed-part.js";
export { isRunId } from "./history/run-log.js";
export { isExpired, lastDeployed } from "./history/stack-settings.js";
export type { Services } from "./plan/session/session.js";
export { declarationsOf } from "./plan/stack/expand-program.js";
export { looksLikeReceipt, parseReceipt, type Receipt } from "./receipts/receipt.js";
export { liveKey, selectorKey, selectorOf } from "./tree/list-keys.js";
export { spotOf } from "./tree/spots.js";
export type { ActionDeclaration, Declaration, PlacedPolicy, Program } from "./values/declaration.js";
export {
  type Context,
  type Evaluation,
  type Evaluator,
  evaluate,
  isPlain,
  listenToPromises,
  mentionsOf,
  type Snapshot,
} from "./values/evaluation.js";
export { type Expansion, expanderOf, type Foresight, standingFor } from "./values/expansion.js";
export type * from "./values/input.js";
export { liveOutput, lookupOutput } from "./values/live-output.js";
export * from "./values/marked.js";
export {
  actionOutput,
  all,
  interpolate,
  isDeferred,
  isOutput,
  makeOutput,
  type Output,
  type OutputMethods,
  queryOutput,
  secret,
  stackOutput,
  type Unwrap,
} from "./values/output.js";
export * from "./values/policies.js";
