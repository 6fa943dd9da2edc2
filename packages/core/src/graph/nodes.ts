import { GraftError, withDetails } from "../base/errors.js";
import { ANY_RESOURCE, ancestorsOf, idKey, isInside } from "../base/ids.js";
import { LIMITS } from "../base/limits.js";
import { UNKNOWN } from "../base/markers.js";
import type { Address, Provider } from "../base/provider.js";
import { type Declaration, knownId, type Program, type ResolvedIds } from "../values/declaration.js";
import { mentionsOf } from "../values/evaluation.js";
import { type Expansions, expanded } from "../values/expansion.js";

/**
 * - `output`: it reads the other's live state, or names it in `dependsOn`.
 * - `creation`: it lies inside, or holds the id of, what the other creates. One write may do for both.
 * - `mention`: the other only adds to what it refers to, or it has an order of its own. This gives way in a circle.
 */
type Tie = "output" | "creation" | "mention";

/** A declaration, with the others that it must come after. */
export interface Node {
  readonly declaration: Declaration;
  /** Both are missing when only the run can tell the id. */
  readonly id: string | undefined;
  readonly address: Address | undefined;
  readonly ties: Map<Node, Tie>;
  /** The documents of the stack whose ids it holds. */
  readonly uses: Set<string>;
}

export function nameOf({ id, label }: Declaration): string {
  return typeof id === "string" ? id : (label ?? ANY_RESOURCE);
}

/** Adds where the program declared it to an error. A label that lacks even the name says less than that place does. */
export function blame(error: unknown, declaration: Declaration): unknown {
  if (!GraftError.is(error)) return error;
  const [name, site] = [nameOf(declaration), declaration.site?.()];
  return withDetails(error, { id: site && name.endsWith(UNKNOWN) ? undefined : name, site });
}

const STRENGTH: readonly Tie[] = ["mention", "creation", "output"];

function tie(node: Node, other: Node | undefined, kind: Tie): void {
  if (!other || (other === node && kind !== "output")) return;
  if (STRENGTH.indexOf(kind) >= STRENGTH.indexOf(node.ties.get(other) ?? "mention"))
    node.ties.set(other, kind);
}

const documentOf = ({ address }: Node): string | undefined => address && idKey(address.document);

/** The declarations of a program, by what refers to them. */
interface Directory {
  readonly nodes: ReadonlyMap<Declaration, Node>;
  readonly byId: ReadonlyMap<string, readonly Node[]>;
  /** The id of each document that the stack declares or has yet to remove, by its key. */
  readonly documents: ReadonlyMap<string, string>;
  readonly expansions: Expansions;
}

function tieToId(node: Node, key: string, isOwnAncestor: boolean, { byId, documents }: Directory): void {
  const declarers = byId.get(key) ?? [];
  const creator = declarers.find(({ declaration }) => declaration.form !== "existing");
  // Within a document, only the creator comes first, and one document may be declared thousands of times.
  const isOwnDocument = declarers[0] !== undefined && documentOf(declarers[0]) === documentOf(node);
  if (isOwnDocument && isOwnAncestor) tie(node, creator, "creation");
  for (const other of isOwnDocument ? [] : declarers) {
    if (other === creator && (isOwnAncestor || !node.declaration.hasOwnOrder)) tie(node, other, "creation");
    else if (other.declaration.version) tie(node, other, "mention");
  }
  const document = documents.get(key);
  if (document && !isOwnAncestor && key !== documentOf(node)) node.uses.add(document);
}

function link(node: Node, directory: Directory, provider: Provider): void {
  const { id } = node;
  const { id: given, body, dependsOn = [] } = node.declaration;
  const { sources, texts } = mentionsOf([typeof given === "string" ? undefined : given, body]);
  for (const source of expanded([...sources, ...dependsOn], directory.expansions))
    tie(node, directory.nodes.get(source), "output");
  const own = new Set(typeof id === "string" ? [idKey(id), ...ancestorsOf(id)] : []);
  for (const key of own) tieToId(node, key, true, directory);
  const mentioned = new Set(texts.flatMap((text) => provider.references(text)));
  for (const key of new Set([...mentioned].flatMap((each) => [idKey(each), ...ancestorsOf(each)]))) {
    if (!own.has(key)) tieToId(node, key, false, directory);
  }
  // What lies inside it cannot come first.
  for (const [other, kind] of typeof id === "string" ? node.ties : []) {
    const isInner = other.id !== undefined && isInside(other.id, id as string);
    if (kind === "creation" && isInner) node.ties.set(other, "mention");
  }
}

/**
 * `inLedger` are the ids of the stack's documents so far. A subnet may hold the id of a security group that has left
 * the program, and a later `destroy` must still remove the subnet first.
 */
export function nodesOf(
  { declarations, stack }: Program,
  {
    provider,
    resolvedIds,
    expansions,
  }: { provider: Provider; resolvedIds: ResolvedIds; expansions: Expansions },
  inLedger: readonly string[],
): Node[] {
  if (declarations.length > LIMITS.declarations) {
    const reason = `Stack "${stack.name}" has ${declarations.length} declarations, and the limit is ${LIMITS.declarations}.`;
    throw new GraftError("LimitExceeded", reason, { hint: "Split it into several stacks." });
  }
  const nodes = new Map<Declaration, Node>();
  const byId = new Map<string, Node[]>();
  const documents = new Map(inLedger.map((id) => [idKey(id), id]));
  for (const declaration of declarations) {
    const id = knownId(declaration, resolvedIds);
    const address = typeof id === "string" ? provider.locate(id) : undefined;
    const node: Node = { declaration, id, address, ties: new Map(), uses: new Set() };
    nodes.set(declaration, node);
    if (typeof id !== "string" || !address) continue;
    const same = byId.get(idKey(id)) ?? [];
    byId.set(idKey(id), same);
    // Of two that declare one resource in turn, the earlier creates it, wherever it stands in the program.
    const isEarlier = declaration.supersededBy?.some((later) => later.declaration === same[0]?.declaration);
    if (isEarlier) same.unshift(node);
    else same.push(node);
    documents.set(idKey(address.document), address.document);
  }
  for (const node of nodes.values()) {
    try {
      link(node, { nodes, byId, documents, expansions }, provider);
    } catch (error) {
      throw blame(error, node.declaration);
    }
  }
  return [...nodes.values()];
}
