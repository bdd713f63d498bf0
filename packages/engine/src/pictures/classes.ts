import { type Decider, parzen, type Sample } from "@densitas/core";
import { gather, once, range, rowsWhere, selectRows, sum, variablesOf } from "@densitas/core/internal";
import type { Axis, Layer } from "@densitas/schemas";
import { gridOver, heightAxis, pointsAlong, pointsOf, spreadRows } from "./axes.ts";
import { columnAxis, pointLayer } from "./contours.ts";
import { heights } from "./density.ts";
import { type Drawing, namedAxes, type Picture } from "./picture.ts";
import { tellingAxes } from "./telling-axes.ts";

const [WIDTH, HEIGHT] = [112, 72];
/** With more classes than this, a picture of them all shows nothing. */
const MOST_CLASSES = 42;

/** A classifier, with some rows and the index of each one's class. */
interface Scene {
  readonly decider: Decider;
  readonly sample: Sample;
  readonly truth: Float64Array;
}

/** The posteriors at these values of some columns, with all the others integrated out. */
function posteriorsAt({ decider }: Scene, columns: readonly number[], values: readonly Float64Array[]): Float64Array[] {
  const absent = new Float64Array(values[0].length).fill(Number.NaN);
  return decider.posteriors({
    columns: range(decider.model.dimension).map((column) => values[columns.indexOf(column)] ?? absent),
  });
}

/** The last grid of each class model, since a slider asks for the same one under many decision rules. */
const lastGrids = /* @__PURE__ */ new WeakMap<
  object,
  { key: string; priors: readonly number[]; posteriors: Float64Array[] }
>();

/** The posteriors over a grid. By Bayes' rule, other priors π′ only weigh them by π′ / π. */
function gridPosteriors(scene: Scene, columns: readonly number[], x: Axis, y: Axis): Float64Array[] {
  const { model, priors } = scene.decider;
  const [key, last] = [JSON.stringify([columns, x, y]), lastGrids.get(model)];
  if (last?.key === key && priors.every((prior) => prior > 0)) {
    const weighed = last.posteriors.map((cells, at) => cells.map((cell) => cell * (priors[at] / last.priors[at])));
    const totals = weighed.reduce((total, cells) => total.map((cell, at) => cell + cells[at]));
    return weighed.map((cells) => cells.map((cell, at) => cell / totals[at]));
  }
  const posteriors = posteriorsAt(scene, columns, gridOver(x, y, WIDTH, HEIGHT));
  if (priors.every((prior) => prior > 0)) lastGrids.set(model, { key, priors: [...priors], posteriors });
  return posteriors;
}

function axisOf({ sample }: Scene, column: number): Axis {
  return columnAxis(variablesOf(sample.columns.length, sample.variables)[column], sample.columns[column]);
}

function integratedOut({ sample }: Scene, shown: number): string {
  return sample.columns.length > shown ? " The other features are integrated out." : "";
}

function regionChart(scene: Scene, columns: readonly number[]): Drawing {
  const { decider, sample, truth } = scene;
  const [x, y] = columns.map((column) => axisOf(scene, column));
  const decided = decider.decide(gridPosteriors(scene, columns, x, y));
  // The region of a class goes by the name of its points.
  const names = decider.decisions.map((label, at) => (at < decider.classes.length ? undefined : String(label)));
  const regions = [...new Set(decided)].map(
    (decision): Layer => ({
      kind: "region",
      name: decision < 0 ? "no decision" : names[decision],
      color: decision < 0 ? undefined : decision,
      grid: { width: WIDTH, height: HEIGHT, values: decided.map((each) => Number(each === decision)) },
    }),
  );
  const cells = columns.map((column) => sample.columns[column]);
  const points = decider.classes.map((label, color) => ({
    ...pointLayer(
      cells,
      rowsWhere(sample.size, (row) => truth[row] === color),
    ),
    name: String(label),
    color,
  }));
  return {
    kind: "layers",
    title: "Decision regions",
    caption: `The shade is the decision, and a point's colour its true class.${integratedOut(scene, 2)}`,
    x,
    y,
    layers: [...regions, ...points],
  };
}

function classLines({ decider }: Scene, x: readonly number[], curves: readonly (readonly number[])[]): Layer[] {
  const style = curves.length <= 7 ? "filled" : undefined;
  return curves.map((y, color) => ({ kind: "line", name: String(decider.classes[color]), color, x, y, style }));
}

function posteriorChart(scene: Scene, column: number): Drawing {
  const x = axisOf(scene, column);
  const along = pointsAlong(x);
  const posteriors = posteriorsAt(scene, [column], [Float64Array.from(along)]);
  return {
    kind: "layers",
    title: "Posterior of each class",
    caption: `The most probable class changes where the curves cross.${integratedOut(scene, 1)}`,
    x,
    y: { label: "posterior", domain: [0, 1.02], format: "percent" },
    layers: classLines(
      scene,
      along,
      posteriors.map((values) => [...values]),
    ),
  };
}

/** A model that gives only posteriors implies p(x | class) ∝ P(class | x) p(x), with p(x) from the rows. */
function impliedDensities(scene: Scene, column: number, axis: Axis): number[][] {
  const even = (values: Float64Array): Float64Array => (axis.format === "log" ? values.map(Math.log10) : values);
  const along = Float64Array.from(pointsAlong(axis));
  const places = even(along);
  const overall = parzen({ bandwidth: "silverman" }).fit(even(scene.sample.columns[column])).model.logDensities(places);
  return posteriorsAt(scene, [column], [along]).map((posteriors) => {
    const joint = Array.from(posteriors, (posterior, index) => posterior * Math.exp(overall[index]));
    const area = sum(joint) * (places[1] - places[0]);
    return joint.map((height) => height / area);
  });
}

function classDensityChart(scene: Scene, column: number): Drawing {
  const { model } = scene.decider;
  const x = axisOf(scene, column);
  const marginal = model.dimension > 1 ? model.marginal([column]) : model;
  const { densities } = marginal.groups?.[0]?.model ?? marginal;
  const along = pointsOf(x, densities?.[0].discrete);
  const curves = densities?.map((density) => heights(density, along, x)) ?? impliedDensities(scene, column, x);
  return {
    kind: "layers",
    title: "Class densities",
    caption: densities
      ? `The density of this feature in each class.${integratedOut(scene, 1)}`
      : "The density of this feature in each class, as the posteriors and the rows imply it.",
    x,
    y: heightAxis(x.format === "log" ? "probability per decade" : "density", curves.flat()),
    layers: classLines(scene, along, curves),
  };
}

/** The pictures of a classifier over its features. `truth` holds the index of each row's class. */
export function classPictures(decider: Decider, rows: Sample, truth: () => ArrayLike<number>): Picture[] {
  const variables = variablesOf(rows.columns.length, rows.variables);
  const numeric = range(variables.length).filter((column) => !variables[column].categories);
  if (numeric.length === 0 || decider.classes.length > MOST_CLASSES) return [];
  const scene = once((): Scene => {
    const shown = spreadRows(rows);
    return { decider, sample: selectRows(rows, shown), truth: gather(truth(), shown) };
  });
  const telling = once(() => tellingAxes(scene().sample, scene().truth, numeric));
  const over =
    (draw: (columns: readonly number[]) => Drawing): Picture[1] =>
    (names) => {
      const columns = names ? namedAxes(names, variables) : telling();
      return columns.length > 0 ? draw(columns) : undefined;
    };
  return [
    [
      "regions",
      over((columns) => (columns.length === 2 ? regionChart(scene(), columns) : posteriorChart(scene(), columns[0]))),
    ],
    ["classes", over((columns) => classDensityChart(scene(), columns[0]))],
  ];
}
