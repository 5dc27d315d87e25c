import { createTwoFilesPatch } from "diff";

/**
 * One file's part of a patch, for `git apply` or `patch -p1`. `before` is its exact text. Undefined is no file.
 * It has no `diff --git` line, with which `git apply` skips the file in silence when it is run below the repository's top.
 */
export function filePatch(path: string, before: string | undefined, after: string | undefined): string {
  const name = (side: string, text: string | undefined): string =>
    text === undefined ? "/dev/null" : `${side}/${path}`;
  const diff = createTwoFilesPatch(name("a", before), name("b", after), before ?? "", after ?? "");
  const body = diff.slice(diff.search(/^--- /m));
  // Without a tab after it, `patch` reads a name only as far as its first space.
  return path.includes(" ") ? body.replace(/^(.*)\n(.*)\n/, "$1\t\n$2\t\n") : body;
}
