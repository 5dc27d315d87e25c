import type { Term } from "../contents.js";

// A term's text is all that every catalog keeps of it, so that is what marks it as a semantic layer's metric.

const METRIC = /\bThis is the metric "([^"]+)"\./;

export function metricSentence(name: string): string {
  return `This is the metric "${name}".`;
}

/** Its name in the semantic layer that defines it. */
export function metricNameIn(definition: string): string | undefined {
  return METRIC.exec(definition)?.[1];
}

/** All that a question may call it. */
export function namesOfTerm({ name, definition }: Term): string[] {
  return [name, metricNameIn(definition) ?? []].flat();
}
