// A platform and three teams, with the rules in rules.ts. docs/guides/estate.md walks through it.
import platform from "./platform.js";
import teams from "./teams.js";

export default [platform, ...teams];
