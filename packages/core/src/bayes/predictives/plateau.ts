import type { SavedPlateau } from "@densitas/schemas";
import type { Distribution } from "../../density/density.ts";
import { DensitasError } from "../../errors.ts";
import { fromFormulas } from "./predictive.ts";

type Params = SavedPlateau["params"];

/** A uniform value with one end or both unknown: flat from low to high, then falling as distance^−(shape + 1). */
export function plateau(params: Params): Distribution<Params> {
  const { low, high, shape, tails } = params;
  const width = high - low;
  if (!(width > 0 && width < Infinity && shape > 0 && shape < Infinity)) {
    throw new DensitasError("invalid-parameter", "plateau: high − low and shape must be finite and above 0");
  }
  // Each tail holds as much as one of the `shape` rows on the plateau.
  const rows = shape + (tails === "both" ? 2 : 1);
  const [below, flat, above] = [tails === "upper" ? 0 : 1 / rows, shape / rows, tails === "lower" ? 0 : 1 / rows];
  const logFall = (beyond: number): number => -Math.log1p(beyond / width);
  const tail = (mass: number, beyond: number): number => mass * Math.exp(shape * logFall(beyond));
  const reach = (mass: number, share: number): number => width * Math.expm1(Math.log(mass / share) / shape);
  // In widths from the middle, a tail is ½ plus a Lomax variable.
  const [first, second] = [1 / (shape - 1), 2 / ((shape - 1) * (shape - 2))];
  const offset = (above - below) * (shape > 1 ? 0.5 + first : Infinity);
  return fromFormulas(
    "plateau",
    { low, high, shape, tails },
    {
      logDensity(x) {
        if ((x < low && below === 0) || (x > high && above === 0)) return -Infinity;
        return Math.log(flat / width) + (shape + 1) * logFall(Math.max(0, low - x, x - high));
      },
      cdf: (x) =>
        x < low ? tail(below, low - x) : x > high ? 1 - tail(above, x - high) : below + (flat * (x - low)) / width,
      survival: (x) =>
        x > high ? tail(above, x - high) : x < low ? 1 - tail(below, low - x) : above + (flat * (high - x)) / width,
      quantile: (p) =>
        p < below
          ? low - reach(below, p)
          : 1 - p < above
            ? high + reach(above, 1 - p)
            : Math.min(high, low + (width * (p - below)) / flat),
      mean: low + width * (0.5 + offset),
      variance:
        shape > 2 ? width ** 2 * (flat / 12 + (above + below) * (0.25 + first + second) - offset ** 2) : Infinity,
    },
  );
}
