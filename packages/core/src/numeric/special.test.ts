import { expect, test } from "vitest";
import { expectNear } from "../../fixtures/families.ts";
import { expGap, logGap, logRatio } from "./gaps.ts";
import { logBetaTail, logGammaTail } from "./incomplete.ts";
import { digamma, digammaGap, logBeta, logGamma, stirlingError, trigamma } from "./special.ts";

test("the incomplete gamma function is right at large shapes", () => {
  expect(Math.exp(logGammaTail(1000)(1016, false))).toBeCloseTo(0.6963103976, 10);
});

// The logs of both tails, from mpmath.
test.each([
  [1e-300, 1e-9, -2.0146050173044878e-299, -687.7725196502245],
  [1e-300, 1.5, -1.0001958240663265e-301, -693.0779171863124],
  [1e-300, 4, -3.7793524098489065e-303, -696.3537305023871],
  [1e-12, 1e-9, -2.01460501730457e-11, -24.628012867949394],
  [1e-12, 1.5, -1.0001958240677101e-13, -29.933410404025963],
  [1e-12, 4, -3.779352409857009e-15, -33.209223720099814],
  [0.0099, 1e-9, -0.1995261205017474, -1.7099149535699874],
  [0.0099, 1.5, -0.0010037789715335171, -6.904485277327274],
  [0.0099, 4, -3.821520829927414e-5, -10.172296106107337],
  [1000, 905.1316701949486, -6.906517050838829, -0.0010017405696522092],
  [1000, 1000.0, -0.6847718632903101, -0.7015932366459725],
  [1000, 1015.8113883008419, -0.364931892021823, -1.1849676610089497],
  [1000, 1474.3416490252569, -1.0378864265579104e-39, -89.7636322636579],
  [9000000.0, 8964000.0, -75.603223817696, -1.4653355360742184e-33],
  [9000000.0, 8998500.0, -1.1758166756399522, -0.36898884651962577],
  [9000000.0, 9000030.0, -0.6851121945933875, -0.7012472508304489],
  [9000000.0, 9009000.0, -0.0013547574295147537, -6.6048101617256565],
  [9000000.0, 9000001.0, -0.6927926280828557, -0.693501858789081],
])("the incomplete gamma function at shape %d and %d", (a, x, lower, upper) => {
  expect(logGammaTail(a)(x, false) / lower).toBeCloseTo(1, 12);
  expect(logGammaTail(a)(x, true) / upper).toBeCloseTo(1, 12);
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
