export * from "../suggest.js";
