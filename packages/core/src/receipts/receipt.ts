import { hash } from "node:crypto";
import * as v from "valibot";
import { GraftError } from "../base/errors.js";
import type { RunRecord } from "../base/history.js";
import { isObject, type Json, stableText } from "../base/json.js";
import type { OptionChange } from "../base/ownership.js";
import type { Path } from "../base/path.js";
import type { Plan } from "../base/plan.js";
import { migrateReceiptResource } from "../ledger/migrations.js";
import type { Claim } from "../tree/claim.js";
import type { Filled } from "../tree/filled.js";
import type { OwnershipReceipt } from "./earlier-ownership.js";

/* A receipt is all that `undo` knows of a run: each place that the run changed, with its values before and after. */

const FORMAT = 2;
const EARLIER_FORMAT = 1;

/** A claim from before the run. It has the value in place of a digest, since a record's salt may change. */
export interface EarlierClaim {
  /** It has no digests and no `inside`, and is not enforced. */
  readonly claim: Claim;
  readonly value?: Json | undefined;
  readonly inside?: readonly EarlierClaim[] | undefined;
}

/** One place that a run changed. */
export interface ReceiptChange {
  readonly path: Path;
  /** Left out when nothing was there, and with `lost`. */
  readonly before?: Json | undefined;
  /** As it was read back, with secrets masked. Left out when the run removed the value. */
  readonly after?: Json | undefined;
  /** Why the receipt does not have the earlier value. */
  readonly lost?: "secret" | "unreadable" | undefined;
  /** The call was not read back, so `after` is what was sent, and the call may never have taken effect. */
  readonly isUnconfirmed?: boolean | undefined;
  /** The run did not mean to change it. */
  readonly isSideEffect?: boolean | undefined;
  /** The stack's claim on the earlier value. */
  readonly claim?: EarlierClaim | undefined;
  /** The stack claimed the place, and someone had changed the value. */
  readonly wasDrifted?: boolean | undefined;
  /** The claims that the run took over, by the stack that lost them. */
  readonly takenFrom?: readonly { readonly stack: string; readonly claim: EarlierClaim }[] | undefined;
  /** The keys of the fields in the earlier value that nobody chose, and how each came to be there. */
  readonly filled?: Readonly<Record<string, Filled["kind"]>> | undefined;
}

/** What a run did to one document. A creation has one change, at the empty path. A deletion has none. */
export interface ReceiptResource {
  readonly id: string;
  readonly version?: string | undefined;
  readonly action: "create" | "update" | "delete" | "recreate" | "run";
  /** The creation stamp that the document had. */
  readonly stamp?: string | undefined;
  /** The stack's documents whose ids it held before the run. */
  readonly uses?: readonly string[] | undefined;
  readonly changes: readonly ReceiptChange[];
  /** What it did to the stack's claims on what was there already. */
  readonly ownership?: OwnershipReceipt | undefined;
}

type Outputs = Pick<Plan, "outputs" | "literalOutputs">;

export interface Receipt
  extends Pick<RunRecord, "stack" | "subscriptionId" | "operation" | "startedAt" | "outcome"> {
  /** The run's id in the history. */
  readonly run: string;
  readonly endpoint: string;
  /** The stack's outputs in the ledger. There are none `before` the stack's first run. */
  readonly outputs: { readonly before?: Outputs | undefined; readonly after?: Outputs | undefined };
  /** The options that the run changed. A `destroy` ends them all. */
  readonly options?: readonly OptionChange[] | undefined;
  /** In the order of their last writes. */
  readonly resources: readonly ReceiptResource[];
}

/** By content, so that line endings and indentation do not count. */
function checksumOf(value: unknown): string {
  return hash("sha256", stableText(value), "base64url").slice(0, 16);
}

/**
 * A receipt is saved before each call, so the line of a resource that has not changed since is kept. As bytes, the
 * megabytes of a large run's receipt are not encoded again, and they stay out of the JavaScript heap.
 */
const resourceLines = new WeakMap<ReceiptResource, Buffer>();

/** A resource's line, after the comma that ends the line before. */
function resourceLine(resource: ReceiptResource): Buffer {
  const line =
    resourceLines.get(resource) ??
    Buffer.from(`,\n${JSON.stringify({ ...resource, checksum: checksumOf(resource) })}`);
  resourceLines.set(resource, line);
  return line;
}

/** JSON with one line for each resource, in pieces. Each line has its own checksum, which is worked out once. */
export function receiptBytes({ resources, ...header }: Receipt): Uint8Array[] {
  const head = JSON.stringify({ graftReceipt: FORMAT, ...header, checksum: checksumOf(header) }).slice(0, -1);
  const lines = resources.map(resourceLine).map((line, index) => (index === 0 ? line.subarray(1) : line));
  return [Buffer.from(`${head},"resources":[`), ...lines, Buffer.from("\n]}\n")];
}

const SHAPE = v.object({
  run: v.string(),
  endpoint: v.string(),
  stack: v.string(),
  subscriptionId: v.string(),
  outputs: v.object({}),
  resources: v.array(
    v.object({ id: v.string(), changes: v.array(v.object({ path: v.array(v.unknown()) })) }),
  ),
});

/** Whether a text starts as a receipt does. */
export function looksLikeReceipt(text: string): boolean {
  return /^\s*\{\s*"graftReceipt"/.test(text);
}

/** Reads a receipt for use on `endpoint`. `where` names its file, for errors. */
export function parseReceipt(text: string, where: string, endpoint: string): Receipt {
  const error = (fault: string, hint: string): GraftError =>
    new GraftError("Configuration", `${where} ${fault}.`, { hint });
  const damaged = (fault: string): GraftError =>
    error(
      `is a damaged receipt: ${fault}`,
      "Use an intact copy, or deploy the earlier program with graft up.",
    );
  const noReceipt = error(
    "is not a receipt",
    "Runs leave theirs in .graft/receipts/, or where --receipt says.",
  );
  let data: unknown;
  try {
    data = JSON.parse(text.trim());
  } catch {
    // The parser's message quotes the text, which could be any file.
    throw looksLikeReceipt(text) ? damaged("it is cut short, or is not JSON") : noReceipt;
  }
  if (!isObject(data) || data.graftReceipt === undefined) throw noReceipt;
  if (data.graftReceipt !== FORMAT && data.graftReceipt !== EARLIER_FORMAT)
    throw error("is a receipt from another version of Graft", "Upgrade graft-iac.");
  const { issues } = v.safeParse(SHAPE, data, { abortEarly: true });
  if (issues) throw damaged(`${v.getDotPath(issues[0])} is missing or malformed`);
  if (data.endpoint !== endpoint) {
    const hint = "Undo it with the --endpoint or --emulator that the run had.";
    throw error(`is a receipt from another endpoint: ${data.endpoint}, not ${endpoint}`, hint);
  }
  const { graftReceipt: format, checksum, resources, ...header } = data as unknown as Stored;
  if (checksum !== checksumOf(header)) throw damaged("its header does not match its checksum");
  const intact = resources.map(({ checksum, ...resource }) => {
    if (checksum !== checksumOf(resource))
      throw damaged(`the entry for ${resource.id} does not match its checksum`);
    return format === FORMAT ? resource : (migrateReceiptResource(Object(resource)) as ReceiptResource);
  });
  return { ...header, resources: intact };
}

type Stored = Omit<Receipt, "resources"> & {
  readonly graftReceipt: number;
  readonly checksum: string;
  readonly resources: readonly (ReceiptResource & { readonly checksum: string })[];
};
