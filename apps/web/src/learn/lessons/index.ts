import type { Lesson } from "../lesson.ts";
import { bayesLesson } from "./bayes.ts";
import { classesLesson } from "./classes.ts";
import { likelihoodLesson } from "./likelihood.ts";
import { windowsLesson } from "./windows.ts";

/** The lessons, in the order in which they build on each other. */
export const LESSONS = [likelihoodLesson, bayesLesson, windowsLesson, classesLesson] as readonly Lesson[];
