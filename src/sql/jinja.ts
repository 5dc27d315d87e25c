/** A Jinja string. Its escapes are Python's, of which JSON's are a part. */
export function jinjaString(text: string): string {
  // dbt looks for the end of a tag before Jinja reads its strings.
  return JSON.stringify(text).replaceAll("{", "\\x7b").replaceAll("}", "\\x7d");
}

/** Text that Jinja passes on as it is. */
export function verbatim(text: string): string {
  return /[{}]/.test(text) ? `{{ ${jinjaString(text)} }}` : text;
}

/** How a dbt project names the node with this id, such as `model.finance.orders`. */
export function dbtRelation(id: string): string {
  const [type, , first = "", ...rest] = id.split(".");
  if (type === "source") return `{{ source(${jinjaString(first)}, ${jinjaString(rest.join("."))}) }}`;
  const version = /^v(.+)$/.exec(rest.join("."))?.[1];
  return `{{ ref(${jinjaString(first)}${version === undefined ? "" : `, v=${jinjaString(version)}`}) }}`;
}
