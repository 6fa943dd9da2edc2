import { isList, isMarker, isObject, type Json, type JsonObject, memberOf } from "#core";
import type { ObjectShape, Shape } from "../catalogue/catalogue.js";
import { modelView } from "./model-view.js";

type Members = [name: string, value: Json][];

function otherMembers(wire: JsonObject, shape: ObjectShape): Members {
  const others = Object.entries(wire).filter(([name]) => shape.open && !shape.fields.has(name.toLowerCase()));
  return shape.othersName && others.length > 0 ? [[shape.othersName, Object.fromEntries(others)]] : others;
}

function namedMembers(wire: JsonObject, shape: ObjectShape): Members {
  return [...modelView(shape)].flatMap(([name, { field, within }]): Members => {
    // A marker in place of a flattened object says that all of it is unknown or secret, so each member is.
    const step = (value: Json | undefined, next: string): Json | undefined =>
      isMarker(value) ? value : memberOf(value, next);
    const value = [...within, field.name].reduce<Json | undefined>(step, wire);
    return value === undefined ? [] : [[name, toModel(value, field.shape)]];
  });
}

/** A REST body in the shape of the SDK's model. As in the SDK, members that the model does not have are left out. */
export function toModel(wire: Json, shape: Shape): Json {
  switch (shape.kind) {
    case "list":
      return isList(wire) ? wire.map((entry) => toModel(entry, shape.of)) : wire;
    case "map":
      if (!isObject(wire)) return wire;
      return Object.fromEntries(Object.entries(wire).map(([key, value]) => [key, toModel(value, shape.of)]));
    case "object":
      return isObject(wire)
        ? Object.fromEntries([...namedMembers(wire, shape), ...otherMembers(wire, shape)])
        : wire;
    case "number":
      return shape.encoding === "seconds" && typeof wire === "number" ? new Date(wire * 1000).toJSON() : wire;
    default:
      return wire;
  }
}
