#!/usr/bin/env node

import { createRequire } from "node:module";
import { runCommandLine } from "./command-line.js";
import { EXIT } from "./exit.js";
import { watchOutput } from "./output-streams.js";
import { tuneForCommand } from "./v8-flags.js";

tuneForCommand();

const finishOutput = watchOutput();
const { version } = createRequire(import.meta.url)("graft-iac/package.json");
const code = await runCommandLine(version, process.argv.slice(2));

// A program may have left a timer or a socket open.
process.exit((await finishOutput()) ? code : EXIT.error);
