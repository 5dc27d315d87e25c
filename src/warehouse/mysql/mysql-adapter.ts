import type { ServerAdapter } from "../adapter.js";

export const mysql: ServerAdapter = {
  dialect: "mysql",
  schemes: ["mysql", "mariadb"],
  port: 3306,
  passwordVariable: "MYSQL_PWD",
  driver: async () => (await import("./mysql.js")).driver,
};
