// The way into the lessons, from the first screen, the list and a link.

/** @import { Page } from "../core/page.js" */
import { showError } from "../ui/toast.js";
import { LessonCard } from "./card.js";
import { isPassed, loadCourse } from "./course.js";

/** @type {LessonCard | undefined} */
let card;

/**
 * @param {Page} page
 * @param {string} [id] By default, it is the first lesson that has not been passed.
 */
export async function openLesson(page, id) {
  const course = await loadCourse();
  const next = course.find((other) => !isPassed(other)) ?? course[0];
  const lesson = id ? course.find((other) => other.id === id) : next;
  if (!lesson) {
    showError(`There is no lesson called "${id}". These are the lessons.`);
    // A panel waits for the first board, which may be waiting for this.
    page.panels.open("lessons");
    return;
  }
  page.panels.close();
  card ??= new LessonCard(page, course);
  await card.open(lesson);
}
