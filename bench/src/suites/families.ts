import { type Member, mle, randomSource } from "@densitas/core";
import { mean, standardDeviation } from "simple-statistics";
import type { Bench, Comparison } from "../bench.ts";
import { sizeName } from "../data.ts";
import { type FamilyCase, familyCases } from "../family-cases.ts";
import type { PythonPeer } from "../python.ts";

const LARGE = 1_000_000;
/** For the fits that take scipy seconds. */
const SEARCHED = 100_000;

/** scipy has no fit with a size that need not be whole, so this solves the score over the distinct counts. */
const NEGATIVE_BINOMIAL: PythonPeer = {
  name: "numpy and scipy",
  setup: `
from scipy.optimize import brentq
from scipy.special import digamma
def fit(x):
    shares = np.bincount(x.astype(int)) / len(x)
    k = np.arange(len(shares))
    m = shares @ k
    return brentq(lambda r: shares @ digamma(k + r) - digamma(r) - np.log1p(m / r), 0.01, 100), m
`,
  run: "fit(x)",
};

function parametersOf({ params }: Member): number[] {
  return Object.values(params);
}

function peerOf({ fit, fromMean }: FamilyCase): PythonPeer {
  if (fit) return { name: "scipy", run: `stats.${fit[0]}`, answer: `(lambda r: np.array((${fit[1]})))(result)` };
  if (!fromMean) return NEGATIVE_BINOMIAL;
  // The counts are checked, as ours are, and the log-likelihood needs their tally.
  return {
    name: "numpy",
    setup: `
def mean(x):
    whole = x.astype(int)
    assert (whole == x).all()
    tally = np.bincount(whole)
    return tally @ np.arange(len(tally)) / len(x)
`,
    run: "mean(x)",
    answer: `(lambda m: ${fromMean})(result)`,
  };
}

function plainFit(entry: FamilyCase, rows: number): Comparison<Member> {
  const x = entry.member.draw(rows);
  return {
    name: `${entry.name} fit, ${sizeName(rows)}`,
    inputs: { x },
    ours: () => mle(entry.family).fit(x).model,
    answer: parametersOf,
    peers: [peerOf(entry)],
    tolerance: entry.search ? 1e-3 : 1e-6,
    target: entry.iterative ? 5 : 2,
    large: rows >= SEARCHED,
  };
}

/** Each unit is watched for a random time, which about half of them outlast. */
function censoredFit(entry: FamilyCase, rows: number): Comparison<Member> {
  const [lives, limits] = [entry.member.draw(rows, 1), entry.member.draw(rows, 2)];
  const seen = lives.map((life, row) => Math.min(life, limits[row]));
  const censored = lives.map((life, row) => Number(life > limits[row]));
  return {
    name: `${entry.name} fit, ${sizeName(rows)}, half censored`,
    inputs: { seen, censored },
    ours: () => mle(entry.family).fit(seen, { censored }).model,
    answer: parametersOf,
    peers: [{ ...peerOf(entry), setup: "x = stats.CensoredData.right_censored(seen, censored > 0)" }],
    tolerance: 1e-3,
    target: 5,
    large: true,
  };
}

/** scipy takes no weights, so numpy gives the weighted moments. */
function weightedFit({ name, family, member }: FamilyCase): Comparison<Member> {
  const [x, weights] = [member.draw(LARGE), new Float64Array(LARGE).map(randomSource(2))];
  const setup = `
def moments(x):
    mean = np.average(x, weights=weights)
    return mean, np.sqrt(np.average((x - mean) ** 2, weights=weights))
`;
  return {
    name: `${name} fit, ${sizeName(LARGE)}, weighted`,
    inputs: { x, weights },
    ours: () => mle(family).fit(x, { weights }).model,
    answer: parametersOf,
    peers: [{ name: "numpy", setup, run: name === "normal" ? "moments(x)" : "moments(np.log(x))" }],
    large: true,
  };
}

function arrayFit({ name, family, member }: FamilyCase, rows: number): Comparison<Member> {
  const values = Array.from(member.draw(rows));
  return {
    name: `${name} fit, ${sizeName(rows)}, from an array`,
    ours: () => mle(family).fit(values).model,
    answer: parametersOf,
    peers: [{ name: "simple-statistics", run: () => [mean(values), standardDeviation(values)] }],
    large: rows >= SEARCHED,
  };
}

/** Maximum-likelihood fits of every family of one variable. */
export async function suite(bench: Bench): Promise<void> {
  for (const entry of familyCases()) {
    const among = (...names: string[]): boolean => names.includes(entry.name);
    await bench.compare(plainFit(entry, entry.search ? SEARCHED : LARGE));
    if (among("normal", "gamma", "weibull", "student-t"))
      for (const rows of [100, 10_000]) await bench.compare(plainFit(entry, rows));
    if (among("lognormal", "gamma", "weibull", "laplace")) await bench.compare(censoredFit(entry, SEARCHED));
    if (among("normal", "lognormal")) await bench.compare(weightedFit(entry));
    if (among("normal")) await bench.compare(arrayFit(entry, LARGE));
  }
  const [values, room] = [new Float64Array(LARGE).fill(1), new Float64Array(2000)];
  const read = (): void => {
    for (let start = 0; start < LARGE; start += room.length) room.set(values.subarray(start, start + room.length));
  };
  const name = `A plain pass over memory: reading ${sizeName(LARGE)} numbers`;
  bench.figure({ name, value: bench.time(read).milliseconds, unit: "ms" });
}
