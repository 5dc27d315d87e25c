export const STACKS = ["dbt", "sql", "airflow", "dagster", "prefect", "ml"] as const;
export type Stack = (typeof STACKS)[number];

/** What a repair can do, in the words that reviewers and models are given. The mildest loss comes first. */
export const OPTIONS = {
  deduplicate: "Keep one of each row that is there more than once, and set aside any that still fail",
  quarantine: "Set the failing rows aside, whole, and pass on the rest",
  blank: "Keep every row, with NULL in place of each failing value",
  reshape: "Give readers a view with the columns that the check expects",
  hold: "Change no data, and hold back what reads the table until the check passes",
} as const;
export type Option = keyof typeof OPTIONS;

export function isOption(name: string): name is Option {
  return Object.hasOwn(OPTIONS, name);
}
