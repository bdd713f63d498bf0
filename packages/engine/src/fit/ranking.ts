import { DensitasError } from "@densitas/core";
import type { Settings } from "@densitas/schemas";
import { findModel, modelsFor } from "../catalog/catalog.ts";
import type { JobContext } from "../context.ts";
import type { Fitted, Learned } from "./fitted.ts";
import { fitLearned } from "./learn.ts";

/** Fits every candidate of the catalog, and takes the one of least BIC. */
export async function chooseModel(
  learned: Learned & Required<Pick<Learned, "sample">>,
  given: Settings,
  { catalog }: JobContext,
): Promise<Fitted> {
  const faults: DensitasError[] = [];
  const fits = modelsFor(catalog, "density")
    .flatMap((entry) => entry.candidates?.(learned.sample) ?? [])
    .flatMap((candidate) => {
      const settings = { ...given, ...candidate };
      try {
        const entry = findModel(catalog, settings, "density");
        const estimator = entry.density(settings);
        return [{ ...learned, entry, settings, estimator, ...fitLearned(estimator, learned) }];
      } catch (error) {
        if (!(error instanceof DensitasError)) throw error;
        faults.push(error);
        return [];
      }
    });
  if (fits.length === 0) throw faults[0];
  const bic = ({ fit }: Fitted): number =>
    (fit.parameterCount ?? 0) * Math.log(learned.n) - 2 * (fit.logLikelihood ?? -Infinity);
  return fits.reduce((best, next) => (bic(next) < bic(best) ? next : best));
}
