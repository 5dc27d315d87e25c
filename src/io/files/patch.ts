import { createTwoFilesPatch } from "diff";

/**
 * One file's part of a patch, for `git apply` or `patch -p1`. `before` is its exact text, or undefined for a new file.
 * It has no `diff --git` line, with which `git apply` skips the file in silence when it is run below the repository's top.
 */
export function filePatch(path: string, before: string | undefined, after: string): string {
  const diff = createTwoFilesPatch(before === undefined ? "/dev/null" : `a/${path}`, `b/${path}`, before ?? "", after);
  const body = diff.slice(diff.search(/^--- /m));
  // Without a tab after it, `patch` reads a name only as far as its first space.
  return path.includes(" ") ? body.replace(/^(.*)\n(.*)\n/, "$1\t\n$2\t\n") : body;
}
