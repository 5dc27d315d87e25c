// SQL in the catalog's text stands in backticks.

/** MySQL quotes names with backticks, so SQL that has some stands between two. */
export function code(sql: string): string {
  return sql.includes("`") ? `\`\` ${sql} \`\`` : `\`${sql}\``;
}

const CODE = /```(?:\w*\n)?([\s\S]+?)```|``(.+?)``|`([^`]*)`/g;

export function codeIn(text: string): string[] {
  return [...text.matchAll(CODE)].map(([, fenced, double, single]) => (fenced ?? double)?.trim() ?? single ?? "");
}

export function withoutCode(text: string): string {
  return text.replace(CODE, " ");
}
