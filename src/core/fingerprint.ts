import { createHash, randomBytes } from "node:crypto";
import { isRecord } from "./collections.js";

/** SHA-256 of a JSON value. The order of an object's keys makes no difference. */
export function fingerprint(value: unknown): string {
  const json = JSON.stringify(value, (_key, item: unknown) =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
  return createHash("sha256").update(json).digest("hex");
}

/** A shorter and quicker fingerprint, for text that is compared and never approved. */
export function hashText(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}

/** A random id that is short enough to type. */
export function newId(prefix: string): string {
  return `${prefix}-${randomBytes(5).toString("hex")}`;
}
