import { describe, expect, it } from "vitest";
import { lookupType } from "../src/catalogue/catalogue.js";
import { OWN_FIELDS } from "../src/catalogue/format.js";
import { toModel } from "../src/resources/to-model.js";
import { toWire } from "../src/resources/to-wire.js";
import { RENAMED } from "./exceptions.js";
import { readSdk } from "./read-sdk.js";
import { keyOf, resourceTypesOf } from "./resource-types.js";
import { INSTALLED_SDKS } from "./sdks.js";
import { ownSerializers } from "./testing/own-serializers.js";
import { sampleBody, sampleModel } from "./testing/samples.js";

/** As it would travel. An SDK writes an empty `properties` where nothing in it is set, which says nothing. */
const asJson = (value) =>
  JSON.parse(
    JSON.stringify(value, function (key, member) {
      if (this[key] instanceof Uint8Array) return Buffer.from(this[key]).toString("base64url");
      return ["properties", "additionalProperties"].includes(key) && JSON.stringify(member) === "{}"
        ? undefined
        : member;
    }),
  );

const renamed = (model, value) =>
  Object.fromEntries(
    Object.entries(value).map(([name, member]) => [RENAMED[`${model}.${name}`] ?? name, member]),
  );

describe.each(INSTALLED_SDKS)("%s", (name) => {
  const sdk = readSdk(name);
  const types = resourceTypesOf(sdk);

  it("sends what the SDK's serializers send, for every writable property of every type", async () => {
    const { serialize } = await ownSerializers(name);
    for (const resource of types.filter(({ put }) => put)) {
      const { shape } = lookupType(resource.type, resource.fixedName);
      for (const variant of [0, 1, 2, 3]) {
        const sample = Object.entries(sampleModel(sdk, resource.put, variant));
        const value = Object.fromEntries(sample.filter(([property]) => !OWN_FIELDS.includes(property)));
        const ours = toWire(renamed(resource.put, value), shape);
        expect.soft(asJson(ours), keyOf(resource)).toEqual(asJson(serialize(resource.put, value)));
      }
    }
  });

  it("reads what the SDK's deserializers read, for every field of every type", async () => {
    const { deserialize } = await ownSerializers(name);
    for (const resource of types) {
      const { liveShape } = lookupType(resource.type, resource.fixedName);
      const body = sampleBody(liveShape);
      const theirs = renamed(resource.get, deserialize(resource.get, body));
      // The sample has the fields of all subtypes at once, of which the SDK keeps those of one.
      expect.soft(asJson(toModel(body, liveShape)), keyOf(resource)).toMatchObject(asJson(theirs));
    }
  });
});
