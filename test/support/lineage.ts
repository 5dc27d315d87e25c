import { datasetUrn } from "./gms.js";

export const EXPOSURES = datasetUrn("log.main.exposures");
export const bi = (name) => datasetUrn(name, "looker");
export const CHART = "urn:li:chart:(looker,7)";
export const BOARD = "urn:li:dashboard:(looker,8)";

/** What reads the observatory's exposures. `nightly` feeds itself, and `weekly` respells the column. */
export const READERS = {
  [bi("nightly")]: {
    upstreams: [EXPOSURES, bi("nightly")],
    columnUpstreams: [{ dataset: EXPOSURES, from: "span", to: "SPAN" }],
    owners: ["urn:li:corpGroup:Night"],
  },
  [bi("weekly")]: {
    upstreams: [bi("nightly")],
    columnUpstreams: [{ dataset: bi("nightly"), from: "SPAN", to: "week.span" }],
  },
  [bi("skies")]: {
    upstreams: [EXPOSURES],
    columnUpstreams: [{ dataset: EXPOSURES, from: "sky", to: "sky" }],
    owners: ["urn:li:corpGroup:Day"],
  },
  [CHART]: {
    name: "Hours",
    upstreams: [bi("weekly")],
    columnUpstreams: [{ dataset: bi("weekly"), from: "week.span" }],
  },
  [BOARD]: { name: "Season", upstreams: [CHART] },
};

export function addReaders({ state }) {
  for (const name of ["Night", "Day"]) state.set(`urn:li:corpGroup:${name}`, { name });
  for (const [urn, record] of Object.entries(READERS)) state.set(urn, structuredClone(record));
}

/** Such records as a DataHub export. */
export function asExport(records = READERS) {
  const field = (urn, name) => `urn:li:schemaField:(${urn},${name})`;
  const all = Object.entries({ [EXPOSURES]: {}, ...records }).flatMap(
    ([entityUrn, { name, upstreams = [], columnUpstreams = [], owners = [] }]) => {
      const aspects = {
        dataset: {
          upstreamLineage: {
            upstreams: upstreams.map((dataset) => ({ dataset })),
            fineGrainedLineages: columnUpstreams.map(({ dataset, from, to }) => ({
              upstreams: [field(dataset, from)],
              downstreams: [field(entityUrn, to)],
            })),
          },
        },
        chart: {
          chartInfo: { title: name, inputs: upstreams.map((string) => ({ string })) },
          inputFields: {
            fields: columnUpstreams.map(({ dataset, from }) => ({ schemaFieldUrn: field(dataset, from) })),
          },
        },
        dashboard: { dashboardInfo: { title: name, charts: upstreams } },
      }[entityUrn.split(":")[2]];
      return Object.entries({ ...aspects, ownership: { owners: owners.map((owner) => ({ owner })) } }).map(
        ([aspectName, json]) => ({ entityUrn, aspectName, aspect: { json } }),
      );
    },
  );
  return JSON.stringify(all);
}
