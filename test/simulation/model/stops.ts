import { type ErrorCode, GraftError } from "graft-iac";
import { isWithin, type Place, placeAt, RESOURCES, resourceAt, resourceOf } from "../estate/places.js";
import type { Author, Model } from "./model.js";
import { creates, differences, type Line, type Program, reaches, wants } from "./program.js";

/** What a run says when its own code is at fault. */
const DEFECT = /Cannot read|is not a function|is not iterable|as a bug|same write was sent|EmulatorError/;

export function isDefect(error: unknown): boolean {
  return !GraftError.is(error) || error.code === "Internal" || DEFECT.test(error.message);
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
function isReferredTo(model: Model, { stack, program, recreate }: Author): boolean {
  // A recreation does not wait for a reference to go, even one that the same run takes away.
  const recreated = recreate ? immutableChanges(model, program) : [];
  const isRecreated = (target: string): boolean => recreated.some(({ key }) => isWithin(target, key));
  const isLeaving = (place: Place): boolean =>
    model.owed.has(place) &&
    !wants(program, place) &&
    !model.othersOf(stack).some(([, claims]) => claims.may((each) => reaches(each, resourceOf(place))));
  return (
    model.hadForeignReference ||
    model.wereReferredTo.some(isRecreated) ||
    [...model.live.keys()].some((place) => place.refersTo && !isLeaving(place))
  );
}

type Cause = (model: Model, author: Author, error: GraftError) => boolean;

const isMissing: Cause = (model, { program, recreate }) => {
  const recreated = recreate ? immutableChanges(model, program) : [];
  // What the program declares as existing would be gone once the resource around it is recreated.
  const isGone = ({ place, ...line }: Line): boolean =>
    (line.mustExist || (place.kind === "resource" && !creates(line))) &&
    (!model.live.has(place) || recreated.some(({ key }) => isWithin(place.key, key)));
  return missingFor(model, program).length > 0 || [...program.values()].some(isGone);
};

/** What can explain each code of error. */
const CAUSES: Partial<Record<ErrorCode, Cause>> = {
  Declined: (_, { prompt }) => prompt?.answer === false,
  NotFound: isMissing,
  Guard(_, { program, force, takeOver }, { details }) {
    // With no plan in the error, the guard was met after the plan, which only an unknown value explains.
    if (!details.plan) return hasUnknowns(program) && (!takeOver || force !== true);
    return details.plan.guards.some(({ kind }) => (kind === "conflict" ? !takeOver : force !== true));
  },
  Refused(model, author, { details }) {
    const ids = details.plan?.refusals.map(({ id }) => id) ?? [details.id ?? ""];
    return ids.every((id) => mayBeRefused(model, author, resourceAt(id)));
  },
  AlreadyExists(model, { stack, program }) {
    const isOwn = (place: Place): boolean =>
      model.owed.has(place) &&
      model.writers.get(place) === stack &&
      // What a stack has brought passes to another that declares it too, when the first one leaves.
      !model.othersOf(stack).some(([, claims]) => claims.may((each) => each.has(place.key)));
    return [...program.values()].some(
      ({ place, mustBeNew }) => mustBeNew && model.live.has(place) && !isOwn(place),
    );
  },
  // `temporary` refuses what is made from a secret, and what lies in an entry or in an `initial` map or list that holds one.
  // The live value too may be made from a secret, if a stack has written it from an output.
  InvalidProgram(model, { program }, { message }) {
    const isFromOutput = ({ lineage }: Place): boolean =>
      model.anyMay((each) => lineage.some(({ key }) => each.get(key)?.viaOutput));
    const isInitialWithSecret = ({ key, tree }: Place): boolean =>
      tree.some(({ secret }) => secret) && model.anyMay((each) => each.get(key)?.policy === "initial");
    const isNearSecret = ({ place, temporary }: Line): boolean | undefined =>
      temporary &&
      (hasUnknowns(program) ||
        isFromOutput(place) ||
        place.lineage.some(isInitialWithSecret) ||
        place.parent?.children.some(({ secret }) => secret));
    // A list that has no profile gets its key from its entries, which a plan cannot do while one of them is unknown.
    if (message.includes("has no key"))
      return hasUnknowns(program) && program.has("main/widget/properties/parts");
    return /temporary.*secret/.test(message) && [...program.values()].some(isNearSecret);
  },
  Immutable(model, { program, recreate }) {
    const isRecreated = ({ key, children }: Place): boolean =>
      recreate === true &&
      program.get(key)?.form === "new" &&
      !children.some((each) => each.immutable && program.get(each.key)?.viaOutput);
    return !immutableChanges(model, program).every(isRecreated);
  },
  Request(model, author, error) {
    const { serviceCode = "" } = error.details;
    if (serviceCode.startsWith("InUse")) return isReferredTo(model, author);
    return /NotFound$|InvalidResourceReference/.test(serviceCode) && isMissing(model, author, error);
  },
};

/** Whether a run that met no trouble, and no other run, had cause to stop as it did. */
export function hasCause(model: Model, author: Author, error: GraftError): boolean {
  return CAUSES[error.code]?.(model, author, error) === true;
}

export function hasUnknowns(program: Program): boolean {
  return [...program.values()].some(({ viaOutput, hollows }) => viaOutput || hollows.length > 0);
}
