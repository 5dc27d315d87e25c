import type { TimeSql } from "./dialect.js";

export function standardCast(value: string, type: string): string {
  return `CAST(${value} AS ${type})`;
}

export const STANDARD_TIME: TimeSql = {
  moment: (column, isText) => (isText ? standardCast(column, "TIMESTAMP") : column),
  minutesAgo: (minutes) => `CURRENT_TIMESTAMP - INTERVAL '${minutes} minutes'`,
};
