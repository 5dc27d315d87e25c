import type { CatalogWriter } from "../catalog/catalog.js";
import { type Change, describeFact } from "../catalog/facts.js";
import { messageOf, OutageError } from "../core/errors.js";

/** Writes each test text, reads it back and undoes it. Naming the scratch dataset is the person's approval. */
export async function roundTrip(
  catalog: CatalogWriter,
  steps: readonly { write: Change; undo: Change }[],
  actor: string,
): Promise<void> {
  const apply = async (change: Change): Promise<boolean> => {
    await catalog.write([change], { proposal: "round-trip", actor });
    return (await catalog.current([change]))[0] === change.after;
  };
  await catalog.checkWritable(steps.map(({ write }) => write));
  for (const { write, undo } of steps) {
    const written = await apply(write).catch((error: unknown) => error);
    // Also after a failure: the write may have landed and lost its reply.
    if (!(await apply(undo).catch(() => false))) {
      const cause =
        written === true ? "" : `${written === false ? "The write did not read back." : messageOf(written)} `;
      throw new OutageError(
        "round_trip_failed",
        `${cause}The ${describeFact(write)} may still read "${write.after}". Clear it by hand.`,
      );
    }
    if (written === false)
      throw new OutageError("round_trip_failed", `The ${describeFact(write)} did not read back as written.`);
    if (written !== true) throw written;
  }
}
