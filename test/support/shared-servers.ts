import { once } from "node:events";
import { createServer } from "node:http";
import { handle, MARIADB, MYSQL, POSTGRES, startMariaDb, startMysql, startPostgres } from "./databases.js";

const START = { [POSTGRES.name]: startPostgres, [MARIADB.name]: startMariaDb, [MYSQL.name]: startMysql };
const start = (name) => START[name]({ tls: true });

/** Vitest's global setup. It starts each database server when a test first asks for it, and ends them with the run. */
export async function setup() {
  const started = new Map();
  const keeper = createServer(async ({ url }, response) => {
    const name = url.slice(1);
    if (!started.has(name)) started.set(name, start(name));
    const reply = await started.get(name).catch(({ message }) => ({ problem: message }));
    response.setHeader("connection", "close").end(JSON.stringify(reply));
  }).listen(0, "127.0.0.1");
  await once(keeper, "listening");
  process.env.TEST_SERVERS = `http://127.0.0.1:${keeper.address().port}`;
  return async () => {
    keeper.close();
    await Promise.allSettled([...started.values()].map(async (server) => (await server).stop()));
  };
}

/**
 * The run's one server of `POSTGRES`, `MARIADB` or `MYSQL`, which offers TLS. Other tests use it too, so keep to a
 * `database(script)` of your own. Without the global setup, it is the caller's alone, and its `stop()` ends it.
 */
export async function sharedServer({ name }) {
  if (!process.env.TEST_SERVERS) return start(name);
  const { problem, ...address } = await (await fetch(`${process.env.TEST_SERVERS}/${name}`)).json();
  if (problem) throw new Error(problem);
  return handle(address, async () => {});
}
