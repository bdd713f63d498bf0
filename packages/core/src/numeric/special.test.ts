import { expect, test } from "vitest";
import { expectNear } from "../../fixtures/families.ts";
import { expGap, logGap, logRatio } from "./gaps.ts";
import { logBetaTail, logGammaTail } from "./incomplete.ts";
import { digamma, digammaGap, logBeta, logGamma, stirlingError, trigamma } from "./special.ts";

test("the incomplete gamma function is right at large shapes", () => {
  // Release 0.3.1 of @stdlib's gammainc gives 0.69015.
  expect(Math.exp(logGammaTail(1000)(1016, false))).toBeCloseTo(0.6963103976, 10);
});

test("the incomplete beta function is a binomial tail", () => {
  expectNear(Math.exp(logBetaTail(3, 2)(0.4, 0.6, false)), 4 * 0.4 ** 3 * 0.6 + 0.4 ** 4, 1e-14);
});

test("closed forms", () => {
  expectNear(logGamma(0.5), Math.log(Math.PI) / 2, 1e-15);
  expectNear(digamma(1), -0.5772156649015329, 1e-15);
  expectNear(trigamma(1), Math.PI ** 2 / 6, 1e-15);
  expectNear(logBeta(2, 3), -Math.log(12), 1e-14);
  expectNear(logBeta(1, 1e15), -Math.log(1e15), 1e-14);
});

test("series meet the plain formulas where they take over", () => {
  expectNear(stirlingError(16), stirlingError(16 - 1e-12), 1e-11);
  expectNear(digammaGap(16), digammaGap(16 - 1e-12), 1e-12);
  expectNear(logGap(0.0999), 0.0999 - Math.log1p(0.0999), 1e-14);
});

test("gaps keep their digits", () => {
  expectNear(logGap(1e-20), 5e-41, 1e-15);
  expectNear(expGap(-1e-20), 5e-41, 1e-15);
  expectNear(logRatio(1e15 + 1, 1e15), 1e-15, 1e-14);
  expectNear(logRatio(1e300, 1e-300), 600 * Math.LN10, 1e-15);
});

test("the far lower tail of a huge shape takes few terms", () => {
  // By quadrature in mpmath.
  expectNear(logGammaTail(3e18)(3e18 - 1e11, false), -1671.64180605389, 1e-12);
});
