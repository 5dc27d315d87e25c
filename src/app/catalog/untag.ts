import type { Table } from "../../catalog/catalog.js";
import { type Fact, labelFacts } from "../../catalog/facts.js";
import { FieldError } from "../../core/errors.js";
import { sameName, type Target, targetName } from "../../core/names.js";
import { quotedList } from "../../core/prose.js";
import { PersonalNames } from "../../privacy/names.js";
import { keptText } from "../project/kept-text.js";
import type { Workspace } from "../project/workspace.js";
import { nowPersonal } from "../review/since-drafted/now-personal.js";
import { notEmbedded } from "./fill-catalog.js";

export interface Untagged extends Target {
  readonly tag: string;
  /** Its name, its table or another tag still makes it personal. */
  readonly stillPersonal: boolean;
}

/** What can be taken off a table and its columns: each tag, and each term that marks data as personal as a tag does. */
export function tagsOn({ settings }: Workspace, table: Table): Fact[] {
  const names = new PersonalNames(settings.privacy);
  return [table, ...table.columns].flatMap((own) => {
    const column = own === table ? null : own.name;
    const marks = own.terms.filter((term) => names.marks([term]));
    return [...labelFacts("tag", table.name, column, own.tags), ...labelFacts("term-link", table.name, column, marks)];
  });
}

/** It can show values that were masked, so it takes a reason, and a server lets only the workspace's owner call it. */
export async function untag(workspace: Workspace, target: Target, tag: string, why: string): Promise<Untagged> {
  const { catalog, place } = workspace;
  if (!catalog.untag) throw notEmbedded("Take the tag off there.");
  const reason = await keptText(workspace, why);
  if (!reason) throw new FieldError("reason", "Say why the tag is wrong. The audit log keeps that.");
  const table = (await catalog.read()).tables.find(({ name }) => name === target.table);
  const own = table ? tagsOn(workspace, table).filter(({ column }) => column === target.column) : [];
  const removed: string[] = [];
  for (const label of own.filter(({ value }) => sameName(value, tag.trim())))
    if (await catalog.untag(label, { actor: place.actor, reason })) removed.push(label.value);
  if (!removed[0]) {
    const has = own.length > 0 ? ` It has ${quotedList(own.map(({ value }) => value))}.` : "";
    throw new FieldError("tag", `${targetName(target)} has no tag "${tag}".${has}`);
  }
  return { ...target, tag: removed[0], stillPersonal: (await nowPersonal(workspace)).hindsight.isPersonal(target) };
}
