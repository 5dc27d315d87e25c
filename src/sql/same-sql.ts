/** Whether two texts are one query, but for the space around them and a last semicolon. */
export function sameSql(a: string, b: string): boolean {
  const bare = (sql: string): string => sql.trim().replace(/\s*;$/, "");
  return bare(a) === bare(b);
}
