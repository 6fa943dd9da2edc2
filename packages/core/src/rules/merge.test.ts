import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { conflictsOf } from "../claims/conflicts.js";
import { intentOf, settleIntent } from "../claims/intent.js";
import { combine } from "../declare/combine.js";
import { PLAIN } from "../testing/schema.js";
import { Digests } from "../tree/digests.js";
import { Field } from "../tree/field.js";
import { editsOf } from "../tree/merged.js";
import { initial, merge, replace, upsert } from "../values/policies.js";
import { NO_AUTHORITY } from "./authority.js";
import { mergeField } from "./merge.js";
import { MergeNotes } from "./merge-notes.js";
import { editProposals } from "./propose.js";
import { decide } from "./table.js";

const context = { schema: PLAIN, digests: new Digests("salt"), filled: {}, revealed: true };
const check = (property) => fc.assert(property, { seed: 20261225, numRuns: 200 });

/** A member's name tells its kind, so that two trees have the same shape wherever they meet. */
function tree(wrap = (arbitrary) => arbitrary, depth = 3) {
  const value = wrap(fc.oneof(fc.integer({ min: 1, max: 3 }), fc.constantFrom("p", "q")));
  if (depth === 0) return fc.record({ v: value, w: value }, { requiredKeys: [] });
  const inner = tree(wrap, depth - 1);
  const entry = fc.tuple(fc.constantFrom("a", "b", "c"), inner).map(([name, rest]) => ({ name, ...rest }));
  const list = fc.uniqueArray(entry, { selector: ({ name }) => name, maxLength: 3 });
  return fc.record({ v: value, w: value, o: wrap(inner), l: wrap(list) }, { requiredKeys: [] });
}

const same = (value) => value;
const withPolicies = (arbitrary) =>
  fc
    .tuple(fc.constantFrom(same, same, same, merge, upsert, replace, initial), arbitrary)
    .map(([policy, value]) => policy(value));

/** Every single value by its path, which is all that a document says when order means nothing. */
function facts(value, path = ""): Record<string, unknown> {
  if (typeof value !== "object") return { [path]: value };
  const members = Array.isArray(value)
    ? value.map((entry) => [`[${entry.name}]`, entry])
    : Object.entries(value);
  return Object.assign({}, ...members.map(([name, member]) => facts(member, `${path}/${name}`)));
}

function pass(live, body, mine?, other?) {
  const declared = body && combine([{ path: [], body, existing: true }], PLAIN);
  const theirs = other ? [{ stack: "other", claim: other }] : [];
  const root = Field.root(context, { live, declared, mine, theirs });
  const merged = mergeField(root, new MergeNotes({ mode: "whole" }));
  const edits = editsOf(merged);
  const verdicts = edits.flatMap(editProposals).map((proposal) => decide(proposal, NO_AUTHORITY));
  return { ...merged, merged, root, edits, guards: verdicts.filter(({ outcome }) => outcome !== "permit") };
}

/** Merges, and settles the claims against a service that holds exactly what it is sent. */
function deploy(live, body, mine?, other?) {
  const first = pass(live, body, mine, other);
  const intent = intentOf(first.merged, first.edits);
  const claims = settleIntent(context, { live: first.value, claims: mine, intent }, "done");
  return pass(first.value, body, claims, other);
}

describe("a merge", () => {
  it("is idempotent under any policies, with its claims or without", () => {
    check(
      fc.property(tree(), tree(withPolicies), (live, body) => {
        const { value, claim, edits } = deploy(live, body);
        expect(edits.map(({ path }) => path)).toEqual([]);
        expect(pass(value, body, claim).edits.map(({ path }) => path)).toEqual([]);
        expect(pass(value, body).edits.map(({ path }) => path)).toEqual([]);
      }),
    );
  });

  it("takes an initial value with nothing in it for no value", () => {
    expect(pass({}, { o: initial({ l: [] }) }).edits).toHaveLength(0);
  });

  it("sets all that is declared, and keeps all that is not", () => {
    check(
      fc.property(tree(), tree(), (live, body) => {
        expect(facts(pass(live, body).value)).toEqual({ ...facts(live), ...facts(body) });
      }),
    );
  });

  it("loses no value without a guard, but for a single value in replace", () => {
    const onContainers = (arbitrary) =>
      withPolicies(arbitrary).filter((each) => each.mark !== "replace" || typeof each.value === "object");
    check(
      fc.property(tree(), tree(onContainers), (live, body) => {
        const { value, guards } = pass(live, body);
        const after = facts(value);
        const isLossless = Object.entries(facts(live)).every(([path, held]) => after[path] === held);
        expect(guards.length === 0).toBe(isLossless);
      }),
    );
  });

  it("is undone by leaving, unless it overwrote something", () => {
    check(
      fc.property(tree(), tree(), (live, body) => {
        fc.pre(pass(live, body).guards.length === 0);
        const { value, claim } = deploy(live, body);
        expect(facts(pass(value, undefined, claim).value)).toEqual(facts(live));
      }),
    );
  });
});

describe("two stacks with disjoint claims", () => {
  /** The tree without one of the two names that single values have. */
  const without = (name: string) =>
    tree().map((body) =>
      JSON.parse(JSON.stringify(body, (key, value) => (key === name ? undefined : value))),
    );

  it("commute, and do not conflict", () => {
    check(
      fc.property(tree(), without("v"), without("w"), (live, a, b) => {
        const [ab, ba] = [
          [a, b],
          [b, a],
        ].map(([first, second]) => {
          const one = deploy(live, first);
          const two = deploy(one.value, second, undefined, one.claim);
          expect(conflictsOf(two.root)).toEqual([]);
          expect(pass(two.value, first, one.claim, two.claim).edits.map(({ path }) => path)).toEqual([]);
          return facts(two.value);
        });
        expect(ab).toEqual(ba);
      }),
    );
  });

  it("each keep their values when the other leaves", () => {
    check(
      fc.property(without("v"), without("w"), (a, b) => {
        const one = deploy({}, a);
        const two = deploy(one.value, b, undefined, one.claim);
        expect(facts(pass(two.value, undefined, one.claim, two.claim).value)).toEqual(facts(b));
      }),
    );
  });
});
