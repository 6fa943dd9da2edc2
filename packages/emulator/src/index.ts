export type { Emulator, EmulatorCredential } from "./emulator.js";
export type { Fault, FaultEffect, FaultMatch } from "./faults.js";
export { EmulatorRequestError } from "./hand-edit.js";
export type { Json, JsonObject } from "./json.js";
export type { ApiVersionLimit, EmulatorOptions, LoggedRequest } from "./options.js";
export type { SdkClientOptions } from "./sdk-options.js";
export { startEmulator } from "./start.js";
