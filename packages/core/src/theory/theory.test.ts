import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectClose } from "../../fixtures/tables.ts";
import { withRule } from "../decide/rule.ts";
import { product } from "../density/product.ts";
import { cauchy, exponential, gamma, laplace, lognormal, normal, poisson, uniform } from "../families/index.ts";
import { multivariateNormal } from "../gaussian/estimators.ts";
import {
  bayesError,
  bhattacharyyaBound,
  chernoffBound,
  decisionRegions,
  knownClassifier,
  neymanPearson,
} from "./index.ts";

const at = (mean, sd = 1) => normal({ mean, sd });
const pair = knownClassifier([at(0), at(2)]);
const plane = knownClassifier(
  [
    multivariateNormal({
      mean: [0, 0],
      covariance: [
        [1, 0.5],
        [0.5, 2],
      ],
    }),
    multivariateNormal({
      mean: [1.5, 1],
      covariance: [
        [2, -0.8],
        [-0.8, 1],
      ],
    }),
  ],
  { priors: [0.4, 0.6] },
);
const ERROR = at(0).cdf(-1);

test("a classifier of known densities follows Bayes' rule, and flags what none of them gives", () => {
  const named = knownClassifier([at(0), at(2)], { classes: ["low", "high"], priors: [3, 1] });
  expectClose(named.posteriors([1]), [0.75, 0.25], 1e-15);
  expect(named.predict([1.5, 1.6])).toEqual(["low", "high"]);
  expect(named.novel([3, 30])).toEqual([false, true]);
  expect(() => knownClassifier([at(0)])).toThrow(/two densities/);
  expect(() => knownClassifier([at(0), poisson({ rate: 1 })])).toThrow(/does not compare/);
});

describe("the Bayes error", () => {
  // From closed forms, and from scipy's quad and a fine numpy grid.
  test.each([
    ["two normals", pair, 0.15865525393145707],
    [
      "skewed classes",
      knownClassifier([gamma({ shape: 2, rate: 1 }), lognormal({ meanlog: 1, sdlog: 0.5 })], { priors: [0.3, 0.7] }),
      0.23409831896836245,
    ],
    ["counts", knownClassifier([poisson({ rate: 2 }), poisson({ rate: 6 })]), 0.14704021113905041],
    ["uniforms", knownClassifier([uniform({ min: 0, max: 2 }), uniform({ min: 1, max: 5 })]), 0.125],
    ["three classes", knownClassifier([at(0), at(2), at(4)]), (4 * ERROR) / 3],
    ["heavy tails", knownClassifier([0, 2].map((location) => cauchy({ location, scale: 1 }))), 0.25],
    ["equal classes", knownClassifier([at(0), at(0)], { priors: [1, 4] }), 0.2],
  ])("of %s", (_, classes, expected) => expect(bayesError(classes)).toBeCloseTo(expected, 9));

  test("keeps its digits where it is tiny", () => {
    expect(bayesError(knownClassifier([at(0), at(30)])) / 3.6709661993126986e-51).toBeCloseTo(1, 9);
  });

  const ridge = (shift) =>
    multivariateNormal({
      mean: [0, shift],
      covariance: [
        [1, 1],
        [1, 1 + 1e-8],
      ],
    });
  const box = (min) => product([uniform({ min, max: min + 2 }), uniform({ min, max: min + 2 })]);
  test.each([
    ["normals", plane, 0.1709835],
    ["thin ridges", knownClassifier([ridge(0), ridge(2e-4)]), ERROR],
    ["boxes", knownClassifier([box(0), box(1)]), 0.125],
    ["other units", knownClassifier([0, 2].map((mean) => product([at(1e9, 1e4), at(mean * 1e-7, 1e-7)]))), ERROR],
    [
      "heavy tails",
      knownClassifier([0, 2].map((location) => product([cauchy({ location, scale: 1 }), exponential({ rate: 1 })]))),
      0.25,
    ],
    ["one column", knownClassifier([product([at(0)]), product([at(2)])]), ERROR],
  ])("by integration, of %s", (_, classes, expected) => expectClose(bayesError(classes), expected, 2e-5));

  test("is refused for three variables", () => {
    expect(() => bayesError(knownClassifier([0, 1].map((mean) => product([at(mean), at(0), at(0)]))))).toThrow(/not 3/);
  });
});

describe("bounds", () => {
  test("agree with their integrals", () => {
    expect(bhattacharyyaBound(pair)).toMatchObject({ bound: expect.closeTo(0.303265, 6), distance: 0.5 });
    expect(bhattacharyyaBound(plane).bound).toBeCloseTo(0.30238793, 7);
    expect(chernoffBound(plane)).toMatchObject({
      bound: expect.closeTo(0.28326431, 7),
      beta: expect.closeTo(0.688988, 5),
    });
    expect(() => chernoffBound(knownClassifier([at(0), exponential({ rate: 1 })]))).toThrow(/not exponential/);
  });

  test("error ≤ Chernoff ≤ Bhattacharyya", () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const law = fc.property(between(-6, 6), between(0.01, 50), between(0, 1), (mean, sd, prior) => {
      const classes = knownClassifier([at(0), at(mean, sd)], { priors: [prior, 1 - prior] });
      expect(bayesError(classes)).toBeLessThanOrEqual(chernoffBound(classes).bound + 1e-12);
      expect(chernoffBound(classes).bound).toBeLessThanOrEqual(bhattacharyyaBound(classes).bound);
    });
    fc.assert(law, { numRuns: 25 });
  });
});

describe("decision regions", () => {
  test("move with priors and costs", () => {
    expectClose(decisionRegions(pair.withPriors([3, 1])).boundaries, [1 + Math.log(3) / 2], 1e-12);
    const { boundaries, risk } = decisionRegions(
      withRule(pair, {
        costs: {
          decisions: [0, 1],
          table: [
            [0, 1],
            [5, 0],
          ],
        },
      }),
    );
    const x = 1 - Math.log(5) / 2;
    expectClose([boundaries, risk], [x, (at(0).survival(x) + 5 * at(2).cdf(x)) / 2], 1e-12);
  });

  test("a narrow class lies inside a wide one", () => {
    const x = Math.sqrt((8 * Math.log(2)) / 3);
    expectClose(decisionRegions(knownClassifier([at(0), at(0, 2)])).boundaries, [-x, x], 1e-12);
  });

  test("a reject option opens a gap, however thin", () => {
    const { regions, boundaries } = decisionRegions(withRule(pair, { reject: 0.5001 }));
    const half = Math.log(0.5001 / 0.4999) / 2;
    expect(regions.map(({ decision }) => decision)).toEqual([0, null, 1]);
    expectClose(boundaries, [1 - half, 1 + half], 1e-12);
  });
});

describe("Neyman-Pearson", () => {
  test("for a shift", () => {
    const { threshold, power, logRatio, chanceAtTie } = neymanPearson(at(0), at(2), 0.05);
    expectClose([threshold, power, logRatio, chanceAtTie], [1.644854, 0.63876, 1.289707, 0], 1e-6);
  });

  test("for a wider class, in both tails", () => {
    const { threshold, regions, power } = neymanPearson(at(0), at(0, 2), 0.05);
    expect(threshold).toBeUndefined();
    expectClose([regions[0].to, regions[1].from, power], [-1.959964, 1.959964, 2 * at(0, 2).cdf(-1.959964)], 1e-6);
  });

  test("where the ratio has ties", () => {
    const { threshold, chanceAtTie, power } = neymanPearson(poisson({ rate: 2 }), poisson({ rate: 6 }), 0.05);
    expectClose([threshold, chanceAtTie, power], [5.5, 0.9264876475595587, 0.7031357147285586], 1e-9);
    const [left, right] = [0, 1].map((location) => laplace({ location, scale: 1 }));
    expect(neymanPearson(left, right, 0.05).power).toBeCloseTo(0.05 * Math.E, 9);
    const [low, high] = [0, 1].map((min) => uniform({ min, max: min + 2 }));
    expectClose(
      [0.1, 0.9].map((rate) => neymanPearson(low, high, rate).power),
      [0.6, 1],
      1e-9,
    );
  });

  test("refuses a rate that is no probability", () =>
    expect(() => neymanPearson(at(0), at(2), 5)).toThrow(/between 0 and 1/));
});
