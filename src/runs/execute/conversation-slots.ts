import { groupBy } from "../../core/collections.js";
import { conversationOf, turnsTo } from "../../suites/conversations/threads.js";
import type { Slot } from "../stored/stored-runs.js";

/** The slots that must be made one after another: each repeat of each conversation, every turn after the one that it follows. */
export function inConversations(slots: readonly Slot[]): Slot[][] {
  const depth = ({ question }: Slot): number => turnsTo(question).length;
  const groups = groupBy(slots, ({ question, repeat }) => `${repeat} ${conversationOf(question)}`);
  return [...groups.values()].map((turns) => turns.sort((a, b) => depth(a) - depth(b)));
}
