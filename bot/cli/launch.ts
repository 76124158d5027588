#!/usr/bin/env node
// Compiling the program would take longer than diagnosing a paste, so the build has done it.
import { join } from "node:path";
import { runCompiled } from "./code-cache.ts";

runCompiled(join(__dirname, "cli", "main.cjs"));
