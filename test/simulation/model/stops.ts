import { GraftError } from "graft-iac";
import { isWithin, type Place, placeAt, RESOURCES, resourceAt, resourceOf } from "../estate/places.js";
import type { Author, Model } from "./model.js";
import { creates, differences, type Line, type Program, reaches, wants } from "./program.js";

/** What a run says when its own code is at fault. */
const DEFECT = /Cannot read|is not a function|is not iterable|as a bug|same write was sent|EmulatorError/;

export function isDefect(error: unknown): boolean {
  return !GraftError.is(error) || String(error.code) === "Internal" || DEFECT.test(error.message);
}

/** The resources that must be there before the program can run, and are not. Outer ones come first. */
export function missingFor(model: Model, program: Program): Place[] {
  const lines = [...program.values()];
  const referred = lines.flatMap(({ place, rule }) =>
    place.refersTo && rule !== "absent" ? placeAt(place.refersTo) : [],
  );
  const needed = [...RESOURCES.filter(({ key }) => program.has(key)), ...referred];
  const isMade = (resource: Place): boolean => creates(program.get(resource.key));
  const around = (inner: Place): Place[] => RESOURCES.filter(({ key }) => isWithin(inner.key, key));
  // A person who makes a missing resource has to make those around it too.
  const unmade = needed.flatMap(around).filter((each) => !model.live.has(each) && !isMade(each));
  const missing = new Set(unmade.flatMap(around));
  return RESOURCES.filter((each) => missing.has(each) && !model.live.has(each));
}

/** The resources that the program can reach only by deleting them and creating them again. */
function immutableChanges(model: Model, program: Program): Place[] {
  return RESOURCES.filter(
    (resource) =>
      model.live.has(resource) &&
      differences(program, resource, model.live).some(({ immutable }) => immutable),
  );
}

function mayBeRefused(model: Model, author: Author, resource: Place | undefined): boolean {
  if (!resource) return false;
  const { stack, program, source, recreate } = author;
  const isProtected = [...model.claimsOf(stack).programs, source].some((each) =>
    RESOURCES.some(({ key }) => isWithin(key, resource.key) && each.get(key)?.protect),
  );
  const users = model.othersOf(stack).filter(([, theirs]) => theirs.may((each) => reaches(each, resource)));
  // A take-over that was cut short holds claims inside entries that its stack has yet to record as its own.
  const isHalfTaken = users.some(([, theirs]) => theirs.inherited.length > 0);
  const goes =
    !program.has(resource.key) || (recreate === true && immutableChanges(model, program).includes(resource));
  const isStillNeeded = !program.has(resource.key) && reaches(program, resource);
  const isEntryNeeded = users.some(([, theirs]) =>
    theirs.may((each) => resource.tree.some(({ key }) => each.get(key)?.mustExist)),
  );
  return isProtected || isEntryNeeded || isHalfTaken || isStillNeeded || (goes && users.length > 0);
}

/** Whether a live reference may keep Azure from deleting its target. One that the run must remove first does not count. */
function isReferredTo(model: Model, { stack, program }: Author): boolean {
  const isLeaving = (place: Place): boolean =>
    model.owed.has(place) &&
    !wants(program, place) &&
    !model.othersOf(stack).some(([, claims]) => claims.may((each) => reaches(each, resourceOf(place))));
  return [...model.live.keys()].some((place) => place.refersTo && !isLeaving(place));
}

/** Whether a run that met no trouble, and no other run, had cause to stop as it did. */
export function hasCause(model: Model, author: Author, { code, message, details }: GraftError): boolean {
  const { program, force, takeOver, recreate, prompt } = author;
  if (code === "Declined") return prompt?.answer === false;
  if (code === "Guard") {
    const isOpen = (kind: string): boolean => (kind === "conflict" ? !takeOver : force !== true);
    // With no plan in the error, the guard was met after the plan, which only an unknown value explains.
    if (!details.plan) return hasUnknowns(program) && (!takeOver || force !== true);
    return details.plan.guards.some(({ kind }) => isOpen(kind));
  }
  if (code === "Refused") {
    const ids = details.plan?.refusals.map(({ id }) => id) ?? [details.id ?? ""];
    return ids.every((id) => mayBeRefused(model, author, resourceAt(id)));
  }
  const lines = [...program.values()];
  if (String(code) === "AlreadyExists") {
    const isOwn = (place: Place): boolean =>
      model.owed.has(place) && model.writers.get(place) === author.stack;
    return lines.some(({ place, mustBeNew }) => mustBeNew && model.live.has(place) && !isOwn(place));
  }
  // `temporary` refuses what is made from a secret, and what lies in an entry or in an `initial` map that holds one.
  const isNearSecret = ({ parent }: Place): boolean =>
    hasUnknowns(program) || parent?.children.some(({ secret }) => secret) === true;
  if (code === "InvalidProgram")
    return (
      /temporary.*secret/.test(message) &&
      lines.some(({ place, temporary }) => temporary && isNearSecret(place))
    );
  const mayBeRecreated = recreate === true && immutableChanges(model, program).length > 0;
  if (
    code === "NotFound" &&
    lines.some(({ place, mustExist }) => mustExist && (mayBeRecreated || !model.live.has(place)))
  )
    return true;
  if (code === "Immutable") {
    const isRecreated = ({ key, children }: Place): boolean =>
      recreate === true &&
      program.get(key)?.form === "new" &&
      !children.some((each) => each.immutable && program.get(each.key)?.viaOutput);
    return !immutableChanges(model, program).every(isRecreated);
  }
  if (details.serviceCode?.startsWith("InUse")) return isReferredTo(model, author);
  const isMissing =
    code === "NotFound" || /NotFound$|InvalidResourceReference/.test(details.serviceCode ?? "");
  // What the program declares as existing would be gone once the resource around it is recreated.
  const wouldGo = ({ place, ...line }: Line): boolean =>
    place.kind === "resource" &&
    !creates(line) &&
    immutableChanges(model, program).some(({ key }) => isWithin(place.key, key));
  return (
    isMissing &&
    (missingFor(model, program).length > 0 || (recreate === true && [...program.values()].some(wouldGo)))
  );
}

export function hasUnknowns(program: Program): boolean {
  return [...program.values()].some(({ viaOutput, hollows }) => viaOutput || hollows.length > 0);
}
