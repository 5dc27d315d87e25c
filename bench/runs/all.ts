export const needsData = true;

/** Every benchmark of a suite's run, one after another. */
export async function run(data, options) {
  for (const name of ["throughput", "concurrency", "scaling", "retrieval", "changed", "startup"]) {
    console.log(`\n== ${name}`);
    await (await import(`./${name}.js`)).run(data, options);
  }
}
