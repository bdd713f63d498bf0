import { expect, test } from "vitest";
import { fixedCoder, growingCoder } from "./categories.ts";

test.each([
  ["Biscoe", "Biscoe."],
  ["Biscoe", "Ｂｉｓｃｏｅ"],
  ["Biscoe", "'biscoe'"],
  ["Biscoe", "Bis\u200bcoe"],
  ["Adelie", "Adélie"],
  ["grey soil", "grey_soil"],
  ["grey soil", "grey\u00a0 soil"],
  ["1", "1.0"],
  ["カメラ", "ｶﾒﾗ"],
])("%s and %s are kept apart, and a note names both", (usual, odd) => {
  const coder = growingCoder("kind", [usual, "other"]);
  expect([...coder.code({ categories: [odd, usual], codes: [0, 1] })]).toEqual([2, 0]);
  expect(coder.notes()).toEqual([{ code: "spelling-twins", message: expect.stringContaining(`"${usual}" / "`) }]);
});

test("signs, decimal marks and other scripts' marks make different values", () => {
  const names = ["A", "A-", "A+", "C", "C#", "1", "-1", "1.5", "15", "1-5", "<5", ">5", ".", ",", "カ", "ガ"];
  expect(growingCoder("kind", names).notes()).toEqual([]);
});

test("a whole number matches with or without .0, where only one can be meant", () => {
  const codes = (known, categories) => [...fixedCoder("kind", known).code({ categories, codes: [0, 1, 2] })];
  expect(codes(["1", "-2.0", "10"], ["-2", "1.00", "1.5"])).toEqual([1, 0, Number.NaN]);
  expect(codes(["1", "1.0"], ["1.0", "1", "1.00"])).toEqual([1, 0, Number.NaN]);
});
