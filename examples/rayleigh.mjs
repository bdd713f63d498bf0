// The Rayleigh distribution as a plugin: densitas fit DATA --plugin rayleigh.mjs
// p(x) = x / scale² · exp(−x² / (2 scale²)) for x > 0.

/** @type {import("densitas").Plugin} */
export default ({ asMoments, meanOf, summarizeMoments }) => ({
  families: [
    {
      name: "rayleigh",
      description: "the length of a vector of two normals, such as a wind speed",
      support: "positive",
      parameters: { scale: { range: "positive", role: "scale" } },
      formulas({ scale }) {
        const logSurvival = (x) => (x > 0 ? -((x / scale) ** 2) / 2 : 0);
        return {
          logDensity: (x) => (x > 0 ? Math.log(x) - 2 * Math.log(scale) + logSurvival(x) : -Infinity),
          cdf: (x) => 0 - Math.expm1(logSurvival(x)),
          survival: (x) => Math.exp(logSurvival(x)),
          logSurvival,
          quantile: (p) => scale * Math.sqrt(-2 * Math.log1p(-p)),
          mean: scale * Math.sqrt(Math.PI / 2),
          variance: scale ** 2 * (2 - Math.PI / 2),
        };
      },
      // Optional: with statistics that merge, the fit is in closed form, and `update` and `merge` work.
      sufficient: {
        summarize: ({ columns: [x], ...rest }) => summarizeMoments({ ...rest, columns: [x, x.map(Math.log)] }),
        maximize(summary, fix) {
          const moments = asMoments(summary, 2);
          const [mean, meanLog] = meanOf(moments);
          const meanSquare = mean ** 2 + moments.scatter[0][0] / moments.weight;
          const { scale = Math.sqrt(meanSquare / 2) } = fix;
          const meanLogDensity = meanLog - 2 * Math.log(scale) - meanSquare / (2 * scale ** 2);
          return { params: { scale }, logLikelihood: moments.weight * meanLogDensity };
        },
      },
    },
  ],
});
