import type { VNode } from "preact";

export function LearnView(): VNode {
  return <h2>Learn</h2>;
}
