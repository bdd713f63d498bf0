import { setTimeout as pause } from "node:timers/promises";
import { startPython } from "./python.ts";
import { time } from "./timing.ts";
function largestGap(ours, theirs) {
    if (ours.length !== theirs.length || ours.length === 0)
        return Infinity;
    const gaps = Array.from(theirs, (value, index) => ours[index] === value ? 0 : Math.abs(ours[index] - value) / Math.max(1, Math.abs(value)));
    return gaps.reduce((largest, gap) => Math.max(largest, gap));
}
/** Runs a suite's workloads, and collects what they measure. */
export class Bench {
    rows = [];
    figures = [];
    /** Set where only the answers are being checked; long simulations should then be short. */
    quick;
    only;
    effort;
    python;
    constructor(only, quick) {
        this.only = only;
        this.quick = quick;
        this.effort = { mostRuns: quick ? 1 : 2000, budget: 500 };
    }
    /** Whether the user asked for the row of this name. Ask before preparing anything costly. */
    wants(name) {
        return this.only.test(name);
    }
    /** The fastest of several runs. */
    time(work) {
        return time(work, this.effort);
    }
    figure(figure) {
        if (this.wants(figure.name))
            this.figures.push(figure);
    }
    async compare({ name, inputs = {}, ours, answer, peers, tolerance = 1e-8, target = 2, large = false, }) {
        if (!this.wants(name))
            return;
        console.error(name);
        const own = this.time(ours);
        const expected = answer(own.result);
        const timings = [];
        for (const peer of peers)
            timings.push({ name: peer.name, ...(await this.timePeer(peer, inputs)) });
        const fastest = timings.reduce((best, next) => (next.milliseconds < best.milliseconds ? next : best));
        const disagreements = timings.flatMap((timing) => {
            const gap = largestGap(expected, timing.result);
            return gap <= tolerance ? [] : [`${timing.name} by ${gap.toPrecision(2)}`];
        });
        this.rows.push({
            name,
            ours: own.milliseconds,
            peer: fastest.name,
            theirs: fastest.milliseconds,
            target,
            large,
            disagreements,
        });
    }
    close() {
        this.python?.close();
    }
    async timePeer(peer, inputs) {
        const { run } = peer;
        if (typeof run !== "string")
            return this.time(run);
        this.python ??= startPython();
        const timing = await this.python.time({ ...peer, run }, inputs, this.effort);
        // Its BLAS threads spin for a moment after their last call.
        await pause(150);
        return timing;
    }
}
