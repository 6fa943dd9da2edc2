import type { Call, DocumentType, Json, JsonObject, Path, Route, RouteRequest, Target } from "#core";
import { parseId, type ResourceId } from "../base/ids.js";
import { effectOf } from "../effects/effect.js";
import { nameHeldAfterDeletion } from "../profiles/soft-delete.js";
import { isBornWithParent } from "../reads/made-by-azure.js";
import { route } from "../routes/route.js";
import type { ArmCall } from "../routes/step.js";
import { bodyWarnings } from "../schema/body-warnings.js";
import { check } from "../schema/checks.js";
import { dataHeldBy } from "../schema/holds-data.js";
import { type ArmLive, lastModified, present } from "../schema/live.js";
import { type ResourceType, typeOf } from "../schema/resource-type.js";
import { rulesOf } from "../write-rules/index.js";
import { documentsAround, resourcesIn } from "./nesting.js";

/** All that is known of an ARM resource without reading it. A run holds one for each, so it works out little ahead. */
export class ArmDocumentType implements DocumentType {
  readonly schema: DocumentType["schema"];
  readonly timingOf: DocumentType["timingOf"];
  readonly propose: DocumentType["propose"];
  readonly aliasesOf: DocumentType["aliasesOf"];
  readonly lastModified: DocumentType["lastModified"] = lastModified;
  readonly #target: Target;
  readonly #id: ResourceId;
  readonly #type: ResourceType;

  constructor(target: Target) {
    this.#target = target;
    this.#id = parseId(target.id);
    this.#type = typeOf(this.#id);
    const { schema, profile } = this.#type;
    this.schema = schema;
    this.timingOf = profile?.timingOf;
    this.propose = profile?.propose;
    this.aliasesOf = profile?.aliasesOf;
  }

  get nameHeldAfterDeletion(): string | undefined {
    return nameHeldAfterDeletion(this.#id.type);
  }

  get bornWith(): string | undefined {
    return isBornWithParent(this.#id) ? this.#id.parent?.id : undefined;
  }

  get holdsData(): string | undefined {
    return dataHeldBy(this.#id.type);
  }

  get sharedLock(): string | undefined {
    const [rule] = rulesOf(this.#id.type, "turns");
    return rule && `${rule.group}:${this.#id.subscriptionId?.toLowerCase()}`;
  }

  liesIn(): ReturnType<DocumentType["liesIn"]> {
    return documentsAround(this.#id);
  }

  resources(): ReturnType<DocumentType["resources"]> {
    return resourcesIn(this.#id);
  }

  check(document: JsonObject): ReturnType<DocumentType["check"]> {
    return check(document, this.#type);
  }

  route(request: RouteRequest): Route {
    const planned = route(this.#target, this.#type, request);
    return {
      ...planned,
      warnings: [...(planned.warnings ?? []), ...bodyWarnings(this.#type.schema, request)],
    };
  }

  effectOf(call: Call, live: ArmLive | undefined): JsonObject | undefined {
    return effectOf((call as ArmCall).write, { id: live?.id ?? this.#target.id, type: this.#type, live });
  }

  present(document: JsonObject): JsonObject {
    return present(document, this.#type);
  }

  presentChild(path: Path, value: Json): Json {
    const part = this.#type.profile?.parts?.find(({ at }) => at === path.join("."));
    return part?.resource?.bodyOf(value) ?? value;
  }
}
