import { modelName } from "../plan.js";
import type { Chosen, Output } from "./output.js";
import { python } from "./python.js";

// Each runs the guards and fails if one does. None writes to the warehouse.

function guardsOf(guards: Chosen["guards"]): string {
  return `# Each query gives 0 while its check holds.\nGUARDS = ${python(guards)}`;
}

function output(guards: Chosen["guards"], path: string, content: string, note: string): Output {
  return guards.length > 0 ? { files: [{ path, content }], notes: [note] } : { files: [], notes: [] };
}

const COUNT_FAILURES = `def count_failures(sql: str) -> int:
    engine = create_engine(os.environ["WAREHOUSE_URL"])
    try:
        # With no parameters, the driver leaves a percent sign or a colon in the SQL alone.
        with engine.connect().execution_options(no_parameters=True) as connection:
            return int(connection.exec_driver_sql(sql).scalar_one())
    finally:
        engine.dispose()`;
const NEEDS_URL = "It needs SQLAlchemy, and the warehouse's URL in WAREHOUSE_URL.";

export function airflowStack({ fileStem, guards }: Chosen): Output {
  const name = `guard_${fileStem}`;
  const content = `"""Fails while the table fails its checks. Put what reads the table downstream of it."""

from datetime import datetime

try:
    from airflow.sdk import BaseHook, dag, task
except ImportError:  # Before Airflow 3.1
    from airflow.decorators import dag, task
    from airflow.hooks.base import BaseHook

CONNECTION = "warehouse"

${guardsOf(guards)}


@dag(schedule="@hourly", start_date=datetime(2024, 1, 1), catchup=False, tags=["metamend"])
def ${name}():
    # The SQL is no argument of the task, so Airflow does not read it as a template.
    @task
    def check() -> None:
        hook = BaseHook.get_connection(CONNECTION).get_hook()
        failing = [guard["name"] for guard in GUARDS if hook.get_first(guard["sql"])[0]]
        if failing:
            raise ValueError(f"Failing checks: {failing}")

    check()


${name}()
`;
  const note = 'The Airflow DAG needs a connection called "warehouse".';
  return output(guards, `dags/${name}.py`, content, note);
}

export function dagsterStack({ table, fileStem, guards }: Chosen): Output {
  const name = `guard_${fileStem}`;
  const content = `"""A blocking asset check: while it fails, Dagster does not go on to what reads the asset."""

import os

from dagster import AssetCheckResult, AssetKey, asset_check
from sqlalchemy import create_engine

ASSET = AssetKey(${python(modelName(table.name))})

${guardsOf(guards)}


${COUNT_FAILURES}


@asset_check(asset=ASSET, blocking=True)
def ${name}() -> AssetCheckResult:
    failures = [{"check": guard["name"], "failures": count_failures(guard["sql"])} for guard in GUARDS]
    return AssetCheckResult(
        passed=not any(item["failures"] for item in failures),
        metadata={"failures": failures},
    )
`;
  const note = `Add the Dagster check to your definitions, and set its ASSET to your asset's key. ${NEEDS_URL}`;
  return output(guards, `asset_checks/${name}.py`, content, note);
}

export function prefectStack({ fileStem, guards }: Chosen): Output {
  const name = `guard_${fileStem}`;
  const content = `"""Fails while the table fails its checks. Call it first in any flow that reads the table."""

import os

from prefect import flow, task
from sqlalchemy import create_engine

${guardsOf(guards)}


@task
${COUNT_FAILURES}


@flow
def ${name}() -> None:
    failing = [guard["name"] for guard in GUARDS if count_failures(guard["sql"])]
    if failing:
        raise ValueError(f"Failing checks: {failing}")


if __name__ == "__main__":
    ${name}()
`;
  const note = `Call the Prefect flow before what reads the table. ${NEEDS_URL}`;
  return output(guards, `flows/${name}.py`, content, note);
}
