import { idKey } from "../../base/ids.js";
import { isList, isObject, type Json } from "../../base/json.js";
import type { Path } from "../../base/path.js";
import type { Live, Target } from "../../base/provider.js";
import { holdingOf, type ResourceRecord } from "../../claims/record.js";
import { type Claim, enforces } from "../../tree/claim.js";
import type { Field } from "../../tree/field.js";
import type { Session } from "./session.js";

/*
 * A glance is a cheaper read that may leave values out, such as a container's item in a list, which lacks its metadata.
 * It can prove one thing: that a stack has nothing to do in a document. Every other conclusion rests on a whole read.
 */

function placesOf(claim: Claim, path: Path): Path[] {
  if (!claim.inside || claim.exclusive) return [path];
  return claim.inside.flatMap((inner) => placesOf(inner, [...path, inner.at]));
}

/** A rule may look at any value. */
function hasRule({ rules, provider }: Session, target: Target): boolean {
  if (rules.length === 0) return false;
  const types = provider.describe(target).resources();
  return rules.some(
    (rule) => rule.type === "*" || types.some(({ type }) => idKey(type) === idKey(rule.type)),
  );
}

/** The places that a glance would have to show, or `undefined` where it is plain that no glance will do. */
export function placesToGlanceAt(
  session: Session,
  target: Target,
  record: ResourceRecord,
): Path[] | undefined {
  const { claims, failed, stopped } = holdingOf(record, session.stack) ?? {};
  const isUnsettled =
    failed || stopped || record.keptRemovals || record.holdings.some(({ intent }) => intent);
  if (!claims || claims.exclusive || isUnsettled) return undefined;
  if (session.options.readAll || hasRule(session, target)) return undefined;
  return claims.inside ? placesOf(claims, []) : [];
}

/** An object may lack members, and nothing would tell. */
function holdsObject(value: Json | undefined): boolean {
  return isObject(value) || (isList(value) && value.some(holdsObject));
}

/** Whether a glance shows all that the stack declares or claims. That it shows no value somewhere proves nothing. */
export function showsEnough({ glance, stamp }: Live, root: Field, record: ResourceRecord): boolean {
  const whole = new Set(glance?.whole.map((path) => root.find(path)));
  const isShown = (field: Field): boolean => {
    const { declared, mine, live } = field;
    if (!(declared || mine) || whole.has(field) || field.writeOnly === "never") return true;
    if (declared?.kind === "value" || mine?.kind === "value") return field.present && !holdsObject(live);
    if (declared?.exclusive || declared?.kind === "absent" || (mine && enforces(mine))) return false;
    return field.children.every(isShown);
  };
  return (stamp !== undefined || record.stamp === undefined) && isShown(root);
}
