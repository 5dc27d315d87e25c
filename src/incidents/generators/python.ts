import { isRecord } from "../../core/collections.js";

/** A Python literal. All that a template takes from a catalog goes through here, and never into its code or comments. */
export function python(value: unknown, indent = ""): string {
  const inner = `${indent}    `;
  if (typeof value === "string" && value.includes("\n")) {
    const lines = value.split(/(?<=\n)/).map((line) => `${inner}${JSON.stringify(line)}\n`);
    return `(\n${lines.join("")}${indent})`;
  }
  if (Array.isArray(value)) {
    if (!value.some(isRecord)) return `[${value.map((item) => python(item, indent)).join(", ")}]`;
    return `[\n${value.map((item) => `${inner}${python(item, inner)},\n`).join("")}${indent}]`;
  }
  if (isRecord(value))
    return `{\n${Object.entries(value)
      .map(([key, item]) => `${inner}${JSON.stringify(key)}: ${python(item, inner)},\n`)
      .join("")}${indent}}`;
  if (typeof value === "boolean") return value ? "True" : "False";
  // JSON's escapes are a part of Python's.
  return value === null || value === undefined ? "None" : JSON.stringify(value);
}
