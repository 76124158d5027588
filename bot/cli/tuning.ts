import { setFlagsFromString } from "node:v8";

/** Above this, matching takes longer than compiling, and optimised patterns pay for themselves. */
const SMALL_BYTES = 100_000;

/**
 * A process that reads one short paste runs each pattern and function only a few times. V8 would compile a pattern
 * twice over, and optimise functions that are done before it is; this has it make one plain pass.
 */
export function compileQuicklyFor(bytes: Uint8Array): void {
  if (bytes.length < SMALL_BYTES) setFlagsFromString("--no-regexp-tier-up --no-regexp-optimization --no-opt");
}

/**
 * Under a light load V8 collects the whole heap after every few megabytes, and each request to Slack leaves enough
 * behind for that to delay one reply in a hundred. This has it wait until the heap has doubled.
 */
export function collectGarbageSeldom(): void {
  setFlagsFromString("--heap-growing-percent=100");
}
