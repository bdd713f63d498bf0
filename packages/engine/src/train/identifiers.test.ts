import { normal, randomSource } from "@densitas/core";
import { expect, test } from "vitest";
import { isIdentifier } from "./identifiers.ts";

const random = randomSource(5);
const made = (count, value) => Float64Array.from({ length: count }, (_, row) => value(row));
const shuffled = (values) =>
  new Float64Array(
    [...values]
      .map((value) => [random(), value])
      .sort(([a], [b]) => a - b)
      .map(([, value]) => value),
  );
const measured = (count, mean, sd) => normal({ mean, sd }).draw(count, random).map(Math.round);
const issued = (count, gap) => {
  let last = 10_000;
  return made(count, () => (last += gap()));
};

test.each([
  ["row numbers", "x", made(6, (row) => row + 1)],
  ["a countdown", "x", made(40, (row) => 500 - 5 * row)],
  ["shuffled row numbers", "x", shuffled(made(60, (row) => row))],
  ["numbers issued with small gaps", "x", issued(30, () => Math.ceil(4 * random()))],
  ["numbers issued with wide gaps", "x", issued(100, () => Math.ceil(900 * random()))],
  ["a sample of issued numbers", "x", issued(300, () => Math.ceil(-5000 * Math.log(random())))],
  ["a block of numbers for each class", "x", made(90, (row) => 1000 * Math.floor(row / 30) + (row % 30))],
  ["a column named id", "ID", made(4, () => Math.ceil(1e6 * random()))],
  ["repeated ids", "PatientId", made(300, (row) => Math.floor(row / 10))],
  ["subjects with a few rows each", "subject", made(150, (row) => 1 + Math.floor(row / 2))],
  ["numbered patients", "Patient No", made(600, (row) => Math.floor(row / 10))],
  ["a sample number", "Sample code number", made(50, (row) => 7919 * ((row * row) % 997))],
  ["a count that starts again", "obs", made(90, (row) => row % 30)],
])("%s are identifiers", (_, name, values) => expect(isIdentifier(name, values)).toBe(true));

test.each([
  ["sorted measurements", "mass", measured(300, 4000, 800).sort()],
  ["sorted and distinct ones", "income", measured(100, 5e6, 1e6).sort()],
  ["distinct ones", "income", measured(100, 5e6, 1e6)],
  ["a few ascending values", "x", Float64Array.of(1, 2, 3, 7, 8, 9)],
  ["years", "year", made(90, (row) => 2007 + Math.floor(row / 30))],
  ["hours of the day", "hour", made(96, (row) => row % 24)],
  ["inner diameters", "ID", made(50, () => 20 * random())],
  ["a few groups", "site_id", made(90, (row) => row % 3)],
  ["school subjects", "subject", made(300, (row) => Math.floor(row / 25))],
  ["a sorted count for each patient", "visits_per_patient", made(300, (row) => Math.floor(row / 10))],
  ["a name that only ends in id", "lipid", measured(30, 5e4, 1e4)],
  ["an index that measures", "heat index", measured(10, 900, 100)],
])("%s are not", (_, name, values) => expect(isIdentifier(name, values)).toBeFalsy());
