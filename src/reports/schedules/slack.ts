import { count, oneLine, shorten } from "../../core/prose.js";
import type { Digest, DigestItem } from "../../schedules/digest.js";
import { printable } from "../terminal/layout.js";
import { headline, itemLine } from "./words.js";

/** A longer message is read by nobody, and Slack may split it. */
export const MAX_TEXT = 3500;
/** Every owner keeps some lines before any is left out. */
const LINES_EACH = [10, 5, 3, 2, 1];

/** Slack makes mentions and links of what stands in angle brackets. */
function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Slack has no escape for `*`, `_` and `~`, but leaves them alone in a span of code. */
function quoted(text: string): string {
  return `\`${escaped(shorten(oneLine(printable(text)), 100).replaceAll("`", "'")) || " "}\``;
}

function link(url: string | null, label: string): string {
  return url === null ? "" : ` <${escaped(url)}|${label}>`;
}

function bullet(item: DigestItem): string {
  return `• ${itemLine(item, quoted)}${link(item.url, "Open")}`;
}

/** A digest in Slack's markup, in at most `MAX_TEXT` characters. */
export function slackText(digest: Digest): string {
  const { schedule, general, groups, moreOwners } = digest;
  const top = [`*Metamend* ${quoted(schedule.name)}${link(schedule.url, "Open")}`, headline(digest)];
  const written = (each: number, owners: number): string => {
    const sections = groups.slice(0, owners).map(({ owner, items, more }) => {
      const left = more + Math.max(0, items.length - each);
      const heading = owner === null ? "*No owner*" : `*For* ${quoted(owner)}`;
      return [heading, ...items.slice(0, each).map(bullet), ...(left > 0 ? [`• and ${left} more`] : [])];
    });
    const left = moreOwners + groups.length - owners;
    const rest = left > 0 ? [[`There is no room here for ${count(left, "more group")}.`]] : [];
    return [[...top, ...general.map(bullet)], ...sections, ...rest].map((lines) => lines.join("\n")).join("\n\n");
  };
  const tries = [
    ...LINES_EACH.map((each) => [each, groups.length] as const),
    ...groups.map((_, i) => [1, groups.length - 1 - i] as const),
  ];
  for (const [each, owners] of tries) {
    const text = written(each, owners);
    if (text.length <= MAX_TEXT) return text;
  }
  return top.join("\n");
}
