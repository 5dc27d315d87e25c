import { initProject } from "../../app/project.js";
import { SETTINGS_FILE } from "../../app/settings.js";
import { count } from "../../core/prose.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function init(session: Session, options: { warehouse: string }): Promise<number> {
  const { tables, columns, notes } = await initProject(session.place, session.path(options.warehouse));
  for (const note of notes) session.note(note);
  session.finish(
    { project: session.place.dir, tables, columns, notes },
    () => `Wrote ${SETTINGS_FILE}. The catalog has ${count(tables, "table")} with ${count(columns, "column")}.`,
  );
  session.next("Load descriptions that you already have", "catalog import PATH");
  session.next("Then run a suite of questions", "run SUITE");
  return EXIT.ok;
}
