import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chmodSync, chownSync, existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import mysql from "mysql2/promise";
import pg from "pg";
import { makeFolder, removeFolder } from "./folders.js";
import { freePort, launch, program } from "./programs.js";

// Throwaway database servers on loopback. Most tests take one from shared-servers.ts, and start none.

const run = promisify(execFile);
const DEBIAN = "/usr/lib/postgresql";
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
const isRoot = process.getuid?.() === 0;
const NOBODY = 65_534;

export const POSTGRES = program("initdb", versions.reverse(), "Install PostgreSQL: apt-get install postgresql");
export const MARIADB = program("mariadbd", ["/usr/sbin"], "Install MariaDB: apt-get install mariadb-server");
export const PGBOUNCER = program("pgbouncer", ["/usr/sbin"], "Install PgBouncer: apt-get install pgbouncer");
// Not looked for on the PATH, where `mysqld` is often MariaDB's.
const mysqld = join(import.meta.dirname, "../../.cache/mysql/bin/mysqld");
export const MYSQL = {
  name: "MySQL",
  path: existsSync(mysqld) ? mysqld : undefined,
  howToGet: "Run scripts/install-mysql.sh",
};

/** With characters that a URL would need escaped, as real passwords have. */
export const PASSWORD = "s3cret/p@ss#word?";

/** A self-signed certificate for localhost. */
async function certificate(dir) {
  const [key, cert] = [join(dir, "key.pem"), join(dir, "cert.pem")];
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  await run("openssl", [
    "req",
    "-x509",
    "-newkey",
    "rsa:2048",
    "-nodes",
    "-days",
    "2",
    "-keyout",
    key,
    "-out",
    cert,
    ...subject,
  ]);
  chmodSync(key, 0o600);
  return { key, cert };
}

const ADMINS = {
  async postgresql({ port, user }, text, database = "postgres") {
    const client = new pg.Client({ host: "127.0.0.1", port, user, password: PASSWORD, database });
    await client.connect();
    return (await client.query({ text, rowMode: "array" }).finally(() => client.end())).rows;
  },
  async mysql({ port, user, cert }, sql, database) {
    const login = { host: "127.0.0.1", port, user, password: PASSWORD, database };
    const ssl = cert && { rejectUnauthorized: false };
    const connection = await mysql.createConnection({ ...login, ssl, multipleStatements: true, rowsAsArray: true });
    return (await connection.query(sql).finally(() => connection.end()))[0];
  },
};

export function handle({ scheme, user, port, cert }, stop) {
  const admin = (sql, database) => ADMINS[scheme]({ port, user, cert }, sql, database);
  const url = (database, login = `${user}:${PASSWORD}`, host = "127.0.0.1") =>
    `${scheme}://${login}@${host}:${port}/${database}`;
  async function create(name, script) {
    await admin(`CREATE DATABASE ${name}`);
    await admin(script, name);
    return url(name);
  }
  /** One with a name of its own, which stands for `$DB` in the script. */
  async function database(script) {
    const name = `db${randomBytes(4).toString("hex")}`;
    return { name, url: await create(name, script.replaceAll("$DB", name)), admin: (sql) => admin(sql, name) };
  }
  return { scheme, user, port, cert, admin, url, create, database, stop };
}

/** Starts a server that keeps its files in `dir`, which goes when it ends. */
async function serve(dir, address, path, args, options = {}) {
  const end = await launch(path, args, { ...options, ready: () => handle(address).admin("SELECT 1") });
  return handle(address, () => end().then(() => removeFolder(dir)));
}

export async function startPostgres({ tls = false } = {}) {
  const [dir, port] = [makeFolder({ password: PASSWORD }), await freePort()];
  const { key, cert } = tls ? await certificate(dir) : {};
  // Postgres refuses to run as root.
  const as = isRoot ? { uid: NOBODY, gid: NOBODY, cwd: dir } : {};
  if (isRoot) for (const path of [dir, key].filter(Boolean)) chownSync(path, NOBODY, NOBODY);
  const data = join(dir, "data");
  const login = ["-U", "postgres", "-A", "scram-sha-256", "--pwfile", join(dir, "password")];
  await run(POSTGRES.path, ["-D", data, "--no-sync", "--no-locale", "-E", "UTF8", ...login], as);
  const settings = ["listen_addresses=127.0.0.1", `port=${port}`, `unix_socket_directories=${dir}`, "fsync=off"];
  settings.push("shared_preload_libraries=pg_stat_statements");
  if (tls) settings.push("ssl=on", `ssl_key_file=${key}`, `ssl_cert_file=${cert}`);
  const args = ["-D", data, ...settings.flatMap((setting) => ["-c", setting])];
  const address = { scheme: "postgresql", user: "postgres", port, cert };
  return serve(dir, address, join(dirname(POSTGRES.path), "postgres"), args, { ...as, signal: "SIGQUIT" });
}

/** PgBouncer in transaction mode, in front of a server from `startPostgres`, with one backend for each database. */
export async function startPgBouncer(postgres) {
  const port = await freePort();
  const settings = `[databases]\n* = host=127.0.0.1 port=${postgres.port}\n[pgbouncer]
listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = scram-sha-256\nauth_file = users.txt
pool_mode = transaction\ndefault_pool_size = 1\n`;
  const dir = makeFolder({ "pgbouncer.ini": settings, "users.txt": `"postgres" "${PASSWORD}"\n` });
  // PgBouncer refuses to run as root.
  if (isRoot) chownSync(dir, NOBODY, NOBODY);
  const as = { cwd: dir, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  return serve(dir, { scheme: "postgresql", user: "postgres", port }, PGBOUNCER.path, ["pgbouncer.ini"], as);
}

/** Starts MariaDB or MySQL. `install` makes the data folder, given the arguments that it shares with the server. */
async function startMysqlKind(path, install, { tls, flags }) {
  const setUp = `CREATE USER admin IDENTIFIED BY '${PASSWORD}';\nGRANT ALL ON *.* TO admin WITH GRANT OPTION;\n`;
  const [dir, port] = [makeFolder({ "init.sql": setUp }), await freePort()];
  const { key, cert } = tls ? await certificate(dir) : {};
  // A server that starts deletes the temporary tables that it finds, another's too.
  const folders = [`--datadir=${join(dir, "data")}`, `--tmpdir=${dir}`];
  const shared = ["--no-defaults", ...folders, ...(isRoot ? ["--user=root"] : []), ...flags];
  await install(shared);
  const own = [
    `--port=${port}`,
    "--bind-address=127.0.0.1",
    `--socket=${join(dir, "socket")}`,
    `--init-file=${join(dir, "init.sql")}`,
  ];
  const secure = tls ? [`--ssl-key=${key}`, `--ssl-cert=${cert}`] : [];
  const args = [...shared, ...own, ...secure, "--character-set-server=utf8mb4", "--skip-name-resolve"];
  return serve(dir, { scheme: "mysql", user: "admin", port, cert }, path, args);
}

export function startMariaDb({ tls = false, flags = [] } = {}) {
  const install = (shared) =>
    run(program("mariadb-install-db", [dirname(MARIADB.path)]).path, [...shared, "--skip-test-db"]);
  return startMysqlKind(MARIADB.path, install, {
    tls,
    flags: ["--innodb-log-file-size=8M", "--debug-no-sync", "--innodb-flush-log-at-trx-commit=0", ...flags],
  });
}

/** It always offers TLS, which an account's first login needs, and has the collation that Oracle's builds default to. */
export function startMysql({ flags = [] } = {}) {
  const install = (shared) => run(MYSQL.path, [...shared, "--initialize-insecure"]);
  const own = [
    "--collation-server=utf8mb4_0900_ai_ci",
    "--character-set-server=utf8mb4",
    "--loose-mysqlx=OFF",
    "--skip-log-bin",
    "--skip-performance-schema",
    "--skip-auto-generate-certs",
    "--skip-innodb-doublewrite",
    "--innodb-flush-method=nosync",
    "--innodb-redo-log-capacity=8M",
  ];
  return startMysqlKind(MYSQL.path, install, { tls: true, flags: [...own, ...flags] });
}
