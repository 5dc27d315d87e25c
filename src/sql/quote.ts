import type { Dialect } from "../core/schema.js";
import { DIALECTS } from "./dialects/index.js";
import type { Quoting } from "./quoting.js";

export * from "./quoting.js";

export const QUOTING = Object.fromEntries(
  Object.entries(DIALECTS).map(([name, { quote }]) => [name, quote]),
) as Readonly<Record<Dialect, Quoting>>;
