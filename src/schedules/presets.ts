/** Plain names for the usual cron expressions. */
export const PRESETS = {
  night: { cron: "0 3 * * *", label: "Every night at 03:00" },
  weekday: { cron: "0 7 * * 1-5", label: "Every weekday at 07:00" },
  monday: { cron: "0 7 * * 1", label: "Every Monday at 07:00" },
  hour: { cron: "0 * * * *", label: "Every hour" },
} as const;

export type Preset = keyof typeof PRESETS;

export function isPreset(name: string): name is Preset {
  return Object.hasOwn(PRESETS, name);
}
