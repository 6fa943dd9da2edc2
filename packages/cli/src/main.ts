#!/usr/bin/env node
import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { runCommandLine } from "./command-line.js";
import { EXIT } from "./exit.js";
import { watchOutput } from "./output-streams.js";

// On a large machine V8 lets garbage grow to three times what is in use, and leaves the gaps between what stays. A long
// run then takes twice the memory.
setFlagsFromString("--heap-growing-percent=25 --optimize-for-size");
// A command is over before inlining pays. Without it, the optimising compiler leaves a small runner's cores to the plan.
setFlagsFromString("--no-turbo-inlining");

const finishOutput = watchOutput();
const { version } = createRequire(import.meta.url)("graft-iac/package.json");
const code = await runCommandLine(version, process.argv.slice(2));

// A program may have left a timer or a socket open.
process.exit((await finishOutput()) ? code : EXIT.error);
