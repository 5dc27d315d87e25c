/** What people wrote about the observatory: one of each thing that a question is drafted from. */
export const CATALOG = {
  tables: [
    {
      name: "exposures",
      description: "Count only the rows with `is_test = 0`.",
      columns: [
        { name: "grade", description: "'A' = excellent, 'B' = usable, 'R' = rejected." },
        { name: "span", description: "Exposure time. Divide by 60 for minutes." },
      ],
    },
    { name: "bands", queries: [{ name: "Labels of all bands", sql: "SELECT label FROM bands;" }] },
  ],
  terms: [{ name: "Deep exposure", definition: "An exposure with `exposures.frames >= 20`." }],
};
