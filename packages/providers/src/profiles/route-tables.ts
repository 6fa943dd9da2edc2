import { ETAG_ENFORCED } from "./guarantees.js";
import { type InlineChild, type Profile, under } from "./profile.js";
import { propertyOf } from "./rules.js";
import { caseless } from "./spellings.js";

const routes: InlineChild = {
  list: "routes",
  writtenBy: "either",
  inBulk: true,
  // Prefixes may nest, since the longest wins, but no two may be the same.
  spans(route) {
    const prefix = propertyOf(route, "addressPrefix")?.toLowerCase();
    return prefix ? [{ space: prefix, label: `the prefix ${prefix}` }] : [];
  },
  fields: under("properties", {
    addressPrefix: { required: true, spelling: caseless },
    // The address goes only with a type of hop that is declared without one.
    nextHopType: { required: true, choice: "hop" },
    nextHopIpAddress: { choice: "hop" },
    hasBgpOverride: { readOnly: true },
  }),
};

export const routeTable: Profile = {
  type: "Microsoft.Network/routeTables",
  guarantee: `${ETAG_ENFORCED} A few routes are written one by one with the same etag; whether Azure enforces it there is not known.`,
  listed: true,
  children: [routes],
  fields: under("properties", {
    disableBgpRoutePropagation: { default: false },
    disablePeeringRoute: { default: "None" },
    subnets: { readOnly: true },
  }),
};
