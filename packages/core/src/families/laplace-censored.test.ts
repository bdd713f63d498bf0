import { expect, it } from "vitest";
import { likelihoodOf } from "../likelihood/likelihood.ts";
import { laplace } from "./laplace.ts";

const searched = { definition: { ...laplace.definition, fit: undefined } };

it.each([
  { from: -Infinity, to: 2, weighted: false },
  { from: -Infinity, to: -3, weighted: true },
  { from: 2, to: Infinity, weighted: false },
  { from: -1, to: 4, weighted: true },
])("many rows seen from about $from to $to reach the peak that the search finds", ({ from, to, weighted }) => {
  const size = 1001;
  const [values, shifts] = [1, 2].map((seed) => laplace({ location: 1, scale: 2 }).draw(size, seed));
  const [floors, ceilings] = [from, to].map((end) => shifts.map((shift) => end + shift / 3));
  const sample = {
    columns: [values.map((x, row) => (x < floors[row] ? -Infinity : Math.min(x, ceilings[row])))],
    upper: values.map((x, row) => (x > ceilings[row] ? Infinity : Math.max(x, floors[row]))),
    weights: weighted ? values.map((_, row) => 0.5 + (row % 3)) : undefined,
    size,
  };
  const [own, general] = [laplace, searched].map((family) => likelihoodOf(family, sample).maximize());
  expect(own.logLikelihood).toBeCloseTo(general.logLikelihood, 7);
  expect(own.logLikelihood).toBeCloseTo(likelihoodOf(laplace, sample).at(own.params), 9);
  expect(own.params.scale).toBeCloseTo(general.params.scale, 4);
});
