import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { LessonPage } from "./lesson-page.tsx";
import { LESSONS } from "./lessons/index.ts";
import "./learn.css";

/** The parts of #learn/NAME?QUERY. */
function inAddress(): { name?: string; query: string } {
  const [, name, query = ""] = /^#learn\/([^?]*)\??(.*)/.exec(location.hash) ?? [];
  return { name, query };
}

/** The list of lessons, and the one that the address names. */
export function LearnView(): VNode {
  const [opened, setOpened] = useState(inAddress);
  useEffect(() => {
    const follow = (): void => setOpened(inAddress());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const lesson = LESSONS.find(({ name }) => name === opened.name) ?? LESSONS[0];
  return (
    <div class="stack">
      <nav class="lessons" aria-label="Lessons">
        {LESSONS.map(({ name, title }, index) => (
          <a key={name} href={`#learn/${name}`} aria-current={name === lesson.name ? "page" : undefined}>
            <small>Lesson {index + 1}</small> {title}
          </a>
        ))}
      </nav>
      <LessonPage key={lesson.name} lesson={lesson} opened={opened} />
    </div>
  );
}
