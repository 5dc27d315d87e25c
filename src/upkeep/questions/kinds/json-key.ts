import type { JsonKeyClaim } from "../../../claims/kinds/json-key.js";
import type { Asker } from "../desk.js";
import { countedNamed, worded } from "../phrasing.js";

export const jsonKey: Asker<JsonKeyClaim> = {
  // A key's value may only mean something in some of the rows, and the claim does not say which.
  ask: ({ table, uses }, desk) =>
    uses.flatMap(({ phrase, test }) =>
      phrase && test
        ? {
            about: test,
            word: () => worded(countedNamed(desk, table, phrase), desk.count(table, test), desk.count(table)),
          }
        : [],
    ),
};
