import { groupBy } from "../../core/collections.js";
import { DATA_FILE } from "../../warehouse/files/data-files.js";

/** Postgres allows 63 bytes, and a longer name helps nobody. */
const MAX_LENGTH = 60;
const PLAIN = new RegExp(String.raw`^\p{L}[\p{L}\p{M}\p{N}_]{0,${MAX_LENGTH - 1}}$`, "u");
/** What a browser adds to a file that it downloads again. */
const COPY_NUMBER = /\s*\(\d\d?\)$/;

export function stemOf(file: string): string {
  return file.replace(DATA_FILE, "");
}

function plain(stem: string, room: number = MAX_LENGTH): string {
  const words = stem.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const whole = [...(/^\p{L}/u.test(words[0] ?? "") ? words : ["table", ...words]).join("_")];
  if (whole.length <= room) return words.length > 0 ? whole.join("") : "untitled";
  const lastBreak = whole.lastIndexOf("_", room);
  return whole.slice(0, lastBreak > room / 2 ? lastBreak : room).join("");
}

/**
 * A table's name for each file, which SQL can write with no quotes. One that is so already stays, and so does one of
 * the `earlier` tables, since the catalog's text goes by it.
 */
export function tableNames(files: readonly string[], earlier: readonly string[]): Map<string, string> {
  const stays = (stem: string): boolean => PLAIN.test(stem) || earlier.includes(stem);
  const bare = (file: string): string => plain(stemOf(file).replace(COPY_NUMBER, ""));
  const alike = groupBy(files, bare);
  const taken = new Set<string>();
  const names = new Map<string, string>();
  for (const file of files.toSorted((a, b) => Number(stays(stemOf(b))) - Number(stays(stemOf(a))))) {
    const stem = stemOf(file);
    let name = stays(stem) ? stem : alike.get(bare(file))?.length === 1 ? bare(file) : plain(stem);
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${plain(stem, MAX_LENGTH - 4)}_${number}`;
    taken.add(name.toLowerCase());
    names.set(file, name);
  }
  return names;
}
