/** The flag of the command that sets this key of a job. */
export function flagOf(key: string): string {
  return `--${key.replace(/^(column|quantile)s$/, "$1").replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
