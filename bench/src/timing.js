export function time(work, { mostRuns, budget }) {
    globalThis.gc?.();
    let [fastest, spent] = [Infinity, 0];
    for (let runs = 1;; runs++) {
        const start = performance.now();
        const result = work();
        const elapsed = performance.now() - start;
        fastest = Math.min(fastest, elapsed);
        spent += elapsed;
        if (runs >= mostRuns || spent >= budget)
            return { milliseconds: fastest, result };
    }
}
