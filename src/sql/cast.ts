import type { Dialect } from "../core/schema.js";
import { DIALECTS } from "./dialects/index.js";

export const cast = (value: string, type: string, dialect: Dialect): string => DIALECTS[dialect].cast(value, type);
