#!/usr/bin/env node
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { runCommandLine } from "./command-line.js";
import { EXIT } from "./exit.js";
import { watchOutput } from "./output-streams.js";

// On a large machine V8 lets garbage grow to three times what is in use, which a long run then reaches.
setFlagsFromString("--heap-growing-percent=40");
// A command is over before inlining pays. Without it, the optimising compiler leaves a small runner's cores to the plan.
setFlagsFromString("--no-turbo-inlining");

const finishOutput = watchOutput();
const { version } = createRequire(import.meta.url)("graft-iac/package.json");
const code = await runCommandLine(version, process.argv.slice(2));

// A program may have left a timer or a socket open.
process.exit((await finishOutput()) ? code : EXIT.error);
