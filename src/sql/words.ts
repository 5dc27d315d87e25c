/** A pattern that matches a whole name, in any case, out of patterns with spaces between them. */
export function anyOf(patterns: string): RegExp {
  return new RegExp(`^(${patterns.trim().split(/\s+/).join("|")})$`, "i");
}
