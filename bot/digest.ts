import { hash } from "node:crypto";

/** 24 hex digits that stand for the values: short enough for a button's value and for Discord's nonce. */
export function digest(...values: unknown[]): string {
  return hash("sha256", JSON.stringify(values)).slice(0, 24);
}
