import { type InitOptions, initProject } from "../../app/project/init.js";
import { SETTINGS_FILE } from "../../app/project/settings.js";
import { count } from "../../core/prose.js";
import { isServerUrl } from "../../warehouse/server/address.js";
import { EXIT } from "../exit-codes.js";
import type { Session } from "../session.js";

export async function init(
  session: Session,
  { warehouse, ...options }: InitOptions & { warehouse: string },
): Promise<number> {
  const outcome = await initProject(
    session.place,
    isServerUrl(warehouse) ? warehouse : session.path(warehouse),
    options,
  );
  const { tables, columns, notes } = outcome;
  for (const note of notes) session.note(note);
  session.finish(
    { project: session.place.dir, ...outcome },
    () => `Wrote ${SETTINGS_FILE}. The warehouse has ${count(tables, "table")} with ${count(columns, "column")}.`,
  );
  if (options.datahub ?? options.datahubMcp) session.next("Check each connection", "doctor");
  else session.next("Load descriptions that you already have", "catalog import PATH");
  session.next("Then run a suite of questions", "run SUITE");
  return EXIT.ok;
}
