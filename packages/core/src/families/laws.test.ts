import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectNear, expectParams, paramsOf } from "../../fixtures/families.ts";
import { likelihoodOf } from "../likelihood/likelihood.ts";
import { mle } from "../likelihood/mle.ts";
import { range, sum } from "../numeric/arrays.ts";
import { defineFamily, type Family, families } from "./index.ts";
import { inOtherUnits, type Parameter } from "./parameters.ts";

/** A family as a plugin would give it: formulas and nothing else. */
const rayleigh = defineFamily<{ scale: number }>({
  name: "rayleigh",
  description: "the length of a vector of two normals",
  support: "positive",
  parameters: { scale: { range: "positive", role: "scale" } },
  formulas: ({ scale }) => ({
    logDensity: (x) => (x > 0 ? Math.log(x / scale ** 2) - (x / scale) ** 2 / 2 : -Infinity),
    cdf: (x) => -Math.expm1(-((Math.max(x, 0) / scale) ** 2) / 2),
    survival: (x) => Math.exp(-((Math.max(x, 0) / scale) ** 2) / 2),
    quantile: (p) => scale * Math.sqrt(-2 * Math.log1p(-p)),
    mean: scale * Math.sqrt(Math.PI / 2),
    variance: scale ** 2 * (2 - Math.PI / 2),
  }),
}) as unknown as Family;

const between = (low: number, high: number) =>
  fc.integer({ min: 0, max: 1000 }).map((at) => low + ((high - low) * at) / 1000);
const seeds = fc.nat(1e6);
const FEW = { numRuns: 5 };

function valuesOf({ range, end }: Parameter) {
  if (range.includes("probability")) return between(0.1, 0.9);
  return range !== "real" ? between(0.6, 3) : end === "upper" ? between(9, 12) : between(6, 8);
}

describe.each([...families, rayleigh].map((family) => [family.definition.name, family] as const))("%s", (_, family) => {
  const { parameters, support } = family.definition;
  const names = Object.keys(parameters);
  const members = fc
    .tuple(...Object.values(parameters).map(valuesOf))
    .map((values) => family(paramsOf(family, values)));
  const fit = mle(family).fit;
  const law = (check: (member: ReturnType<Family>, seed: number) => void, options?: typeof FEW) =>
    fc.assert(fc.property(members, seeds, check), options);

  test("has total mass one, and the mean and variance that it states", () => {
    law((member) => {
      // Counts are summed. A density is integrated between its quantiles, on a grid that is dense in both tails.
      const edges = range(3001).map((at) => member.quantile(1 / (1 + Math.exp(30 - at / 50))));
      const cells = family.discrete
        ? range(600).map((x) => [x, 1])
        : range(3000)
            .flatMap((at) =>
              [0.2113248654, 0.7886751346].map((share) => {
                const width = edges[at + 1] - edges[at];
                return [edges[at] + share * width, width / 2];
              }),
            )
            .filter(([x, width]) => width > 0 && x > edges[0] && x < edges[3000]);
      const integral = (power: number, centre = 0) =>
        sum(cells.map(([x, width]) => (x - centre) ** power * Math.exp(member.logDensity(x)) * width));
      expectNear(integral(0), 1, 1e-6);
      // Near the power of the tail at which a moment diverges, no grid reaches far enough.
      if (!(Math.abs(edges[3000]) < 1e4 * (1 + Math.abs(edges[1500])))) return;
      expectNear(integral(1), member.mean, 1e-4);
      expectNear(integral(2, member.mean), member.variance, 1e-3);
    }, FEW);
  });

  test("has a cdf and a quantile that are inverses, and tails that add up to one", () => {
    fc.assert(
      fc.property(members, between(0.001, 0.999), (member, p) => {
        const x = member.quantile(p);
        expectNear(member.cdf(x) + member.survival(x), 1, 1e-13);
        expectNear(Math.exp(member.logCdf(x)), member.cdf(x), 1e-13);
        expectNear(Math.exp(member.logSurvival(x)), member.survival(x), 1e-13);
        if (!family.discrete) return expectNear(member.cdf(x), p, 1e-10);
        expect(member.cdf(x)).toBeGreaterThan(p - 1e-12);
        expect(member.cdf(x - 1)).toBeLessThan(p);
        expect(member.quantile(member.cdf(x))).toBe(x);
      }),
    );
  });

  test("takes any number, and gives in bulk what it gives one by one", () => {
    law((member, seed) => {
      const points = [...member.draw(300, seed), -1e300, -1, 0, 1e-300, 0.5, 1, 1e9, 1e300];
      member.logDensities(points).forEach((bulk, at) => {
        const single = member.logDensity(points[at]);
        if (bulk !== single)
          expect(Math.abs(bulk - single), `at ${points[at]}`).toBeLessThan(1e-12 * (1 + Math.abs(single)));
      });
      expect([-Infinity, Infinity].flatMap((x) => [member.cdf(x), member.survival(x)])).toEqual([0, 1, 1, 0]);
      expect([member.cdf(member.quantile(1)), member.cdf(member.quantile(0) - 1)]).toEqual([1, 0]);
    }, FEW);
  });

  test("draws from its own cdf, and the same for the same seed", () => {
    law((member, seed) => {
      const draws = member.draw(20000, seed);
      expect(member.draw(300, seed)).toEqual(draws.slice(0, 300));
      for (const x of [0.02, 0.2, 0.5, 0.8, 0.98].map(member.quantile)) {
        const p = member.cdf(x);
        expect(Math.abs(draws.filter((draw) => draw <= x).length / 20000 - p)).toBeLessThanOrEqual(
          4.5 * Math.sqrt((p * (1 - p)) / 20000),
        );
      }
    }, FEW);
  });

  test("recovers the parameters of its own draws, and reports their likelihood", () => {
    law((member, seed) => {
      const draws = member.draw(30000, seed);
      const { model, logLikelihood } = fit(draws);
      expectParams(model.params, member.params, 0.2);
      expectNear(logLikelihood, sum(model.logDensities(draws)), 1e-9);
      // Twice the gain over the truth is chi-squared.
      const gain = (logLikelihood ?? 0) - sum(member.logDensities(draws));
      expect(gain).toBeGreaterThan(-1e-6);
      expect(gain).toBeLessThan(12);
    }, FEW);
  });

  test("skips a missing value", () => {
    law((member, seed) => {
      const values = [...member.draw(900, seed)];
      const { model, notes } = fit(values.toSpliced(seed % 900, 0, Number.NaN));
      expect([model.params, notes[0].code]).toEqual([fit(values).model.params, "skipped-rows"]);
    }, FEW);
  });

  test.runIf(!family.discrete && support !== "unit")("follows a change of units", () => {
    law((member, seed) => {
      const values = member.draw(300, seed);
      const before = fit(values);
      for (const factor of [1e-40, 3e25]) {
        const shift = support === "real" ? 1e5 * factor : 0;
        const after = fit(values.map((value) => value * factor + shift));
        for (const name of names) {
          const back = inOtherUnits(parameters[name], after.model.params[name], 1 / factor, -shift / factor);
          expectNear(back, before.model.params[name], 1e-6, name);
        }
        expectNear(after.logLikelihood, (before.logLikelihood ?? 0) - 300 * Math.log(factor), 1e-9);
      }
    }, FEW);
  });

  test.each(family.discrete ? ["exact"] : ["exact", "right-censored", "censored"])(
    "finds the maximum on %s rows with any parameters fixed",
    (kind) => {
      law(
        (member, seed) => {
          const values = member.draw(family.discrete ? 900 : 120, seed);
          const [low, high] = [member.quantile(0.3), member.quantile(0.7)];
          const ends = [...values].map((x, row) => {
            if (kind === "exact" || row % 2 === 0 || (kind === "right-censored" && x <= high)) return [x, x];
            return x > high ? [high, Infinity] : x > low ? [low, high] : [-Infinity, low];
          });
          const [lower, upper] = [0, 1].map((side) => Float64Array.from(ends, (pair) => pair[side]));
          const likelihood = likelihoodOf(family, {
            columns: [lower],
            upper: kind === "exact" ? undefined : upper,
            size: lower.length,
          });
          for (const subset of range(2 ** names.length)) {
            const fix = Object.fromEntries(Object.entries(member.params).filter((_, index) => subset & (1 << index)));
            const { params, logLikelihood } = likelihood.maximize(fix);
            expect(params).toMatchObject(fix);
            expectNear(likelihood.at(params), logLikelihood, 1e-10);
            for (const name of names.filter((free) => !(free in fix))) {
              for (const factor of [0.99, 0.99999, 1.00001, 1.01]) {
                expect(likelihood.at({ ...params, [name]: params[name] * factor })).toBeLessThan(logLikelihood + 1e-10);
              }
            }
          }
        },
        { numRuns: 3 },
      );
    },
  );
});
