import type { Place } from "../estate/places.js";
import { SECRET } from "../estate/shapes.js";
import { shows } from "./consent.js";
import { type Author, type Model, PERSON } from "./model.js";
import { differences, forbids, resourcesOf, wants } from "./program.js";

export const RULES = {
  unnamed: "What the program does not name is never changed",
  fresh: "Every write is merged against a read made just before it",
  idle: "No difference, no write",
  removal: "A stack removes only what it brought, and no other stack declares",
  ledger: "Losing the ledger destroys nothing",
  asks: "A write that would lose somebody else's value stops and asks",
  secret: "No secret reaches a plan, an event, an error or the ledger",
  lock: "A run that loses a lock stops before its next write",
  shown: "An undisturbed run changes only what its plan shows",
  orphan: "What a stack brought goes when the last stack drops it",
  converges: "A run does what its program says, or stops for a reason",
} as const;

export interface Violation {
  readonly rule: keyof typeof RULES;
  readonly detail: string;
}

/** After a complete run, live is what it declares, in each resource that nobody else wrote to meanwhile. */
export function checkOutcome(model: Model, { stack, program, troubles = [] }: Author): Violation[] {
  // A caller who may not list the hidden values is told that they are not compared.
  const mayBeDenied = troubles.some(
    (each) => "fault" in each && "status" in each.fault && each.fault.status === 403,
  );
  const isUnseen = (place: Place): boolean =>
    mayBeDenied &&
    (forbids(program, place) || model.writers.get(place) === PERSON) &&
    (place.parent?.kind === "entry" ? place.parent : place).tree.some(({ secret }) => secret === "hidden");
  const isQuiet = (resource: Place): boolean =>
    [...(model.touched.get(resource) ?? [])].every((who) => who === stack);
  return resourcesOf(program)
    .filter(isQuiet)
    .flatMap((resource) => differences(program, resource, model.live))
    .filter((place) => !isUnseen(place))
    .map((place) => ({
      rule: "converges",
      detail: `${stack} succeeded, and ${place.key} holds ${model.live.get(place) ?? "nothing"}.`,
    }));
}

/** `changed` are the places that a run has changed, with no other run, edit or fault in its way. */
export function checkShown({ stack, plan }: Author, changed: readonly Place[]): Violation[] {
  return changed
    .filter((place) => plan && !shows(plan, place))
    .map(({ key }) => ({ rule: "shown", detail: `${stack} changed ${key}, which its plan did not show.` }));
}

export function checkOrphans(model: Model): Violation[] {
  return [...model.owed, ...model.borrowed.due]
    .filter((place) => !model.anyMay((program) => program.has(place.key)))
    .map(({ key }) => ({
      rule: "orphan",
      detail: `${key} is as a stack wrote it, and no stack declares it.`,
    }));
}

/**
 * A secret that a profile marks may never show. One that only `secret()` marks, such as a tag, is plain text in Azure:
 * a stack may show it unless its own program or some stack's claim tells it of the mark.
 */
export function checkSecrets(model: Model, author: Author, text: string, where: string): Violation[] {
  const kinds = new Set([...text.matchAll(SECRET)].map(([, kind]) => kind));
  const isKnown = (place: Place): boolean =>
    (wants(author.program, place) &&
      !place.lineage.slice(1).some(({ key }) => author.program.get(key)?.viaOutput)) ||
    [...model.stacks.values()].some((claims) => claims.surely(place, (each) => wants(each, place)));
  return [...kinds]
    .filter((kind) => {
      const places = [...model.writers.keys()].filter(({ values }) =>
        String(values?.[0]).startsWith(`hush-${kind}`),
      );
      return where === "the ledger" || kind === "hidden" || places.every(isKnown);
    })
    .map((kind) => ({ rule: "secret", detail: `${author.stack} put hush-${kind} into ${where}.` }));
}
