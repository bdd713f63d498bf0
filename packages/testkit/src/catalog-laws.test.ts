import { builtInCatalog } from "@densitas/engine";
import { test } from "vitest";
import rayleigh from "../../../examples/rayleigh.mjs";
import { modelLaws, pluginLaws } from "./index.ts";

const catalog = builtInCatalog();

const laws = [
  ...catalog.models.flatMap(({ name }) => modelLaws(catalog, { model: name })),
  ...modelLaws(catalog, { model: "mixture", scale: "log" }, { units: "scale" }),
  ...modelLaws(catalog, { model: "parzen", bandwidth: "silverman", kernel: "epanechnikov" }),
  ...modelLaws(catalog, { model: "parzen" }, { units: "scale" }),
  ...modelLaws(catalog, { model: "histogram", bins: 8 }),
  ...pluginLaws(rayleigh),
];

for (const { name, check } of laws) test(name, check);
