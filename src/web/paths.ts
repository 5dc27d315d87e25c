import type { Form } from "../server/connections/connections.js";

// Names and ids that users chose go in the query, where ".." and "/" mean nothing.

export function withQuery(path: string, query: Form): string {
  const text = new URLSearchParams(
    Object.entries(query).flatMap(([name, value]): [string, string][] => (value ? [[name, value]] : [])),
  ).toString();
  return text ? `${path}?${text}` : path;
}

export function questionPath(run: string, id: string): string {
  return withQuery(`/runs/${run}/question`, { id });
}

export function tablePath(name: string): string {
  return withQuery("/catalog/table", { name });
}

/** On whichever page of the memory it is, retired or not. */
export function lessonPath(entry: string, job?: string): string {
  return `${withQuery("/memory", { entry, job })}#${entry}`;
}
