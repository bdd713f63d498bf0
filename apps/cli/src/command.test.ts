import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { example, folderWith } from "../test/setting.ts";

// Under LDA the classes are N(0, 1) and N(2, 1), so the log odds of b are 2x − 2.
const { cwd, read, densitas } = folderWith({
  "faithful.csv": example("faithful.csv"),
  "two.csv": "x,y\n-1,a\n1,a\n1,b\n3,b\n",
  "at.csv": "x\n0\n0.9\n3\n",
  "costs.csv": "truth,B,a\nb,0,9\na,1,0\n",
  "short-costs.csv": "truth,a,b\na,0,1\n",
  "header.csv": "x,y\n",
  "typo.csv": "x\n1\n2\n3x\n4\n5\n",
  "same.csv": "x,y\n2,a\n2,a\n",
  "spectra.csv": "400,410,class\n0.1,0.2,a\n0.3,0.1,b\n0.2,0.2,a\n",
  "both.svg": "<svg/>",
  "other.csv": "z\n1\n",
  "cut.json": '{"format":"densitas-model","formatVersion":1,"type":"den',
  "later.json": '{"format":"densitas-model","formatVersion":99}',
});
const json = (line) => JSON.parse(densitas(`${line} --json`).stdout);

beforeAll(() => {
  densitas("train two.csv --label y --model lda --out two.json");
  densitas("fit at.csv --model normal --out at.json");
});

test("a multivariate normal fit equals numpy's", () => {
  const { n, params, logLikelihood } = json("fit faithful.csv --column eruptions,waiting --model multivariate-normal");
  expect([n, ...params.mean, ...params.covariance[0], logLikelihood]).toEqual(
    [272, 3.487783, 70.897059, 1.297939, 13.926419, -1289.796745].map((value) => expect.closeTo(value, 5)),
  );
});

test("predict gives the posteriors of Bayes' rule, as JSON and beside the input as CSV", () => {
  const { classes, labels, posteriors } = json("predict two.json at.csv");
  expect([classes, labels]).toEqual([
    ["a", "b"],
    ["a", "a", "b"],
  ]);
  expect(posteriors.map(([, b]) => b)).toEqual(
    [0, 0.9, 3].map((x) => expect.closeTo(1 / (1 + Math.exp(2 - 2 * x)), 12)),
  );
  expect(densitas("predict two.json at.csv").stdout).toMatch(/^x,predicted,p_a,p_b,novel\n0,a,0\.8807/);
});

test("costs, priors and the reject threshold are saved by train and replaced by predict", () => {
  densitas("train two.csv --label y --model lda --costs costs.csv --reject 0.6 --out ruled.json");
  expect(json("predict ruled.json at.csv").labels).toEqual(["b", null, "b"]);
  expect(json("predict ruled.json at.csv --reject 0").labels).toEqual(["b", "b", "b"]);
  expect(json("predict two.json at.csv --class-priors a=0.3,b=0.7").labels).toEqual(["a", "b", "b"]);
  expect(json("evaluate two.json two.csv --costs costs.csv")).toMatchObject({
    confusion: [
      [1, 1],
      [0, 2],
    ],
    expectedCost: 0.25,
  });
});

test("a density scores, evaluates and draws", () => {
  const variance = (1.3 ** 2 + 0.4 ** 2 + 1.7 ** 2) / 3;
  const logDensity = [0, 0.9, 3].map((x) => -((x - 1.3) ** 2) / variance / 2 - Math.log(2 * Math.PI * variance) / 2);
  expect(json("score at.json at.csv").logDensity).toEqual(logDensity.map((value) => expect.closeTo(value, 12)));
  expect(json("evaluate at.json at.csv").logLikelihood).toBeCloseTo(logDensity[0] + logDensity[1] + logDensity[2], 12);
  const drawn = json("sample at.json --count 70000").values;
  expect(new Set(drawn).size).toBe(70_000);
  expect(drawn.reduce((a, b) => a + b) / drawn.length).toBeCloseTo(1.3, 1);
  expect(json("sample at.json --count 2").values).toEqual(drawn.slice(0, 2));
  expect(json("sample at.json --count 2 --seed 5").values).not.toEqual(drawn.slice(0, 2));
});

test("a header without rows gives predict's and score's header alone", () => {
  expect(densitas("predict two.json header.csv")).toMatchObject({ status: 0, stdout: "x,y,predicted,p_a,p_b,novel\n" });
  expect(densitas("score at.json header.csv")).toMatchObject({ status: 0, stdout: "x,y,log_density,rarity,cdf\n" });
  expect(json("predict two.json header.csv --explain")).toMatchObject({
    n: 0,
    labels: [],
    posteriors: [],
    evidence: [],
  });
  expect(json("score at.json header.csv")).toMatchObject({ n: 0, logDensity: [] });
  expect(densitas("evaluate two.json header.csv")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no rows/),
  });
});

test.each([
  ["fit header.csv --column x --model normal", 1, /no rows/],
  ["train header.csv --label y", 1, /no rows/],
  ["fit typo.csv --model normal", 1, /line 4.*"3x"/],
  ["fit same.csv --model normal", 1, /every value of column "x" is 2/],
  ["train same.csv --label y --model qda", 1, /two classes/],
  ["predict cut.json at.csv", 1, /cut\.json/],
  ["predict later.json at.csv", 1, /newer densitas/],
  ["predict two.json other.csv", 1, /"x"/],
  ["predict at.json at.csv", 1, /holds a density/],
  ["predict two.json at.csv --costs short-costs.csv", 1, /lacks the class "b"/],
  ["train spectra.csv --label class", 1, /no column "class".*pass --header/],
  ["fit faithful.csv", 2, /--column: "eruptions" and "waiting"/],
  ["fit at.csv --model gauss", 2, /choices are/],
  ["fit at.csv --model normal --bins 3", 2, /--bins does not apply/],
  ["fit at.csv --quantile 95", 2, /--quantile/],
  ["train two.csv", 2, /--label/],
])("%s exits %i with one line, and leaves the output as it was", (line, status, message) => {
  writeFileSync(join(cwd, "kept.txt"), "kept");
  const result = densitas(`${line} --out kept.txt`);
  expect([result.status, result.stdout, read("kept.txt")]).toEqual([status, "", "kept"]);
  expect(result.stderr).toMatch(message);
  expect(result.stderr).toMatch(/^densitas: .*\n$/);
});

test.each([
  ["train two.csv --label y --out two.csv", "two.csv", /--out two.csv would replace the data/],
  ["predict two.json at.csv --out ./two.json", "two.json", /would replace the model/],
  ["predict two.json at.csv --costs costs.csv --out costs.csv", "costs.csv", /would replace the cost table/],
  ["update at.json at.csv --out at.csv", "at.csv", /would replace the data/],
  ["fit at.csv --out both.svg --plot both.svg", "both.svg", /--plot both.svg would replace the file of --out/],
])("%s is refused, and the file stays", (line, file, message) => {
  const before = read(file);
  expect(densitas(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(read(file)).toBe(before);
});

test("a class that the cost table has no column for is named, as is a feature without any value", () => {
  writeFileSync(join(cwd, "slip.csv"), "truth,a,bb\nb,9,0\na,0,1\n");
  writeFileSync(join(cwd, "blank.csv"), "x,y\n,a\n,b\n");
  const messages = (line) => json(line).notes.map(({ message }) => message);
  for (const line of ["train two.csv --label y", "predict two.json at.csv", "evaluate two.json two.csv"]) {
    expect(messages(`${line} --costs slip.csv`)).toContainEqual(expect.stringContaining('no column for "b"'));
    expect(messages(`${line} --costs costs.csv`).join()).not.toContain("no column");
  }
  for (const name of ["predict", "evaluate"])
    expect(messages(`${name} two.json blank.csv`)).toEqual([expect.stringContaining('no value at all in "x"')]);
});

test("one long label does not widen the whole report", () => {
  writeFileSync(join(cwd, "long.csv"), `x,y\n1,a\n2,a\n3,b\n5,b\n7,${"z".repeat(5000)}\n`);
  const { stdout } = densitas("train long.csv --label y --model lda");
  expect(stdout).toContain("zz…");
  expect(stdout.split("\n").filter(({ length }) => length > 300 && length < 5000)).toEqual([]);
  expect(stdout.length).toBeLessThan(15_000);
});

test("help lists the commands, and each command its models and examples", () => {
  expect(densitas("--help").stdout).toMatch(/fit.*train.*predict.*evaluate.*score.*sample.*update.*merge.*web/s);
  expect(densitas("train --help").stdout).toMatch(/Models:.*naive-bayes.*Examples:\n {2}densitas train/s);
});

test("--rarer-than keeps the rows in a normal's two tails, with their cells and lines", () => {
  writeFileSync(join(cwd, "unit.csv"), "x\n-1\n1\n");
  writeFileSync(join(cwd, "tails.csv"), 'name,x\nnear,1.95\n"far, é",-1.97\nblank,\nnear,0\nfarther,5\n');
  densitas("fit unit.csv --model normal --out unit.json");
  const { line, notes } = json("score unit.json tails.csv --rarer-than 0.05");
  expect([line, notes[0].message]).toEqual([[3, 6], expect.stringContaining("Kept 2 rows of 5")]);
  expect(densitas("score unit.json tails.csv --rarer-than 0.05").stdout).toMatch(
    /^name,x,.*,line\n"far, é",-1.97,.*,3\nfarther,5,.*,6\n$/,
  );
  expect(json("score unit.json tails.csv --rarer-than 1e-9").rarity).toEqual([]);

  densitas("fit at.csv --model knn --out near.json");
  expect(densitas("score near.json tails.csv --rarer-than 0.05")).toMatchObject({ status: 2, stdout: "" });
});

test("score says when rows lie right on an end of the model's range", () => {
  writeFileSync(join(cwd, "positive.csv"), "x\n1\n2\n7\n");
  densitas("fit positive.csv --model lognormal --out positive.json");
  expect(json("score positive.json at.csv").notes).toMatchObject([{ code: "rows-on-end" }]);
  expect(json("score positive.json two.csv").notes).toEqual([]);
});

test("score names the columns that the model leaves out", () => {
  writeFileSync(join(cwd, "degrees.csv"), "c,f\n0,32\n10,50\n20,68\n25,77\n30,86\n");
  densitas("fit degrees.csv --column c,f --out degrees.json");
  expect(json("score degrees.json degrees.csv").notes).toEqual([
    { code: "ignored-column", message: expect.stringContaining('"f"') },
  ]);
});

test("a fit that ignores a column of censoring flags says how to use it", () => {
  writeFileSync(join(cwd, "lives.csv"), "hours,Censored\n1,0\n2,0\n5,1\n");
  const messages = (flags) => json(`fit lives.csv --model exponential ${flags}`).notes.map(({ message }) => message);
  expect(messages("--column hours")).toEqual([expect.stringMatching(/"Censored".*--censored/)]);
  expect([...messages("--censored censored"), ...messages("--column censored")].join()).not.toContain("--censored");
});

test("a large job under Parzen windows gives the same bytes on one thread and on three", () => {
  const row = (at) => [...[2, 3, 5, 7, 11, 13].map((prime) => ((at * Math.sqrt(prime)) % 1).toFixed(4)), at % 2];
  writeFileSync(
    join(cwd, "many.csv"),
    ["a,b,c,d,e,f,y", ...Array.from({ length: 20_000 }, (_, at) => row(at))].join("\n"),
  );
  densitas("train many.csv --label y --model parzen --bandwidth 0.2 --folds 0 --out many.json");
  const [one, three] = [1, 3].map((threads) => densitas(`predict many.json many.csv --threads ${threads}`).stdout);
  expect([one.split("\n").length, one === three]).toEqual([20_002, true]);
});
