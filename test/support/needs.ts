import { describe, test } from "vitest";

/** Like `describe`. Without the program, it skips and says how to get it; with CI=true it fails. */
export function describeWith(needed, title, body) {
  if (!needed || needed.path) return describe(title, body);
  const message = `${title} needs ${needed.name}. ${needed.howToGet}`;
  test(message, ({ skip }) => {
    if (process.env.CI === "true") throw new Error(message);
    console.warn(`Skipped: ${message}`);
    skip();
  });
}
