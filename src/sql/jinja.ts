/** A Jinja string. Its escapes are Python's, of which JSON's are a part. */
export function jinjaString(text: string): string {
  const literal = JSON.stringify(text);
  // dbt's quick parser reads ref() and config() without undoing escapes. An operator sends it to the real one.
  return literal.includes("\\") ? `(${literal} ~ "")` : literal;
}

/** Text that Jinja passes on as it is. */
export function verbatim(text: string): string {
  return text.replace(/\{(?=[{%#]|$)/g, '{{ "{" }}');
}

/** How a dbt project names the node with this id, such as `model.finance.orders`. */
export function dbtRelation(id: string): string {
  const [type, , first = "", ...rest] = id.split(".");
  if (type === "source") return `{{ source(${jinjaString(first)}, ${jinjaString(rest.join("."))}) }}`;
  const version = /^v(.+)$/.exec(rest.join("."))?.[1];
  return `{{ ref(${jinjaString(first)}${version === undefined ? "" : `, v=${jinjaString(version)}`}) }}`;
}
