import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";
import {
  type DiagnoseOptions,
  type Diagnosis,
  decode,
  diagnose,
  InputError,
  type Language,
  MAX_BYTES,
  type Pack,
  secretNotice,
} from "../../analyzers/index.ts";
import { problemWith } from "../packs/file-problems.ts";
import { render } from "./terminal.ts";
import { compileQuicklyFor } from "./tuning.ts";

export interface DiagnoseFlags {
  json?: boolean;
  lang?: Language;
}

const STANDARD_INPUT = "-";
const REFUSED = 2;

/**
 * Stops once there is certainly too much text (UTF-16 takes two bytes a letter), so an endless input is refused too.
 * `buffer` of node:stream/consumers would add a millisecond to each start.
 */
async function readUpToLimit(stream: Readable): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > 2 * MAX_BYTES + 2) break;
  }
  return Buffer.concat(chunks);
}

async function diagnoseFile(
  file: string,
  options: DiagnoseOptions,
  isOnlyOne: boolean,
): Promise<Diagnosis | { error: string }> {
  try {
    const bytes = await readUpToLimit(file === STANDARD_INPUT ? process.stdin : createReadStream(file));
    if (isOnlyOne) compileQuicklyFor(bytes);
    return diagnose(decode(bytes), options);
  } catch (error) {
    const problem = error instanceof InputError ? error.message : problemWith(error);
    return { error: `${file === STANDARD_INPUT ? "standard input" : file}: ${problem}` };
  }
}

function toText({ parts, secrets, language }: Diagnosis): string {
  return render([...parts, ...secretNotice(secrets, language)]);
}

export async function runDiagnose(files: string[], flags: DiagnoseFlags, packs: Pack[]): Promise<void> {
  // A reader such as `head` may stop early.
  process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => process.exit(code === "EPIPE" ? 0 : 1));
  for (const file of files.length > 0 ? files : [STANDARD_INPUT]) {
    const result = await diagnoseFile(file, { language: flags.lang, packs }, files.length <= 1);
    if ("error" in result) process.exitCode = REFUSED;
    if (flags.json) process.stdout.write(`${JSON.stringify(result)}\n`);
    else if ("error" in result) console.error(`kubetriage: ${result.error}`);
    else process.stdout.write(files.length > 1 ? `==> ${file} <==\n${toText(result)}\n\n` : `${toText(result)}\n`);
  }
}
