// How far the visitor has come in each lesson. Every later release must read every version of it.
//
// Version 1 is JSON in local storage: `{ "version": 1, "passed": { "glider": 2 } }`, with the number of steps that have
// been passed in each lesson that has been opened, by the lesson's id.

const KEY = "gliderport-lessons";

/** @type {Record<string, number>} What has been passed in this visit, which counts even where storage is denied. */
const passedNow = {};

/** @returns {{ version?: number, passed?: Record<string, unknown> }} */
function storedProgress() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    // Storage that is denied or damaged holds no progress.
    return {};
  }
}

function stored() {
  return { ...storedProgress().passed };
}

export function hasOpenedLessons() {
  return Object.keys(stored()).length > 0;
}

/** @param {string} lesson */
export function stepsPassed(lesson) {
  const count = stored()[lesson];
  return Math.max(Number.isInteger(count) ? Number(count) : 0, passedNow[lesson] ?? 0);
}

/**
 * Going through a lesson again takes nothing away.
 * @param {string} lesson
 * @param {number} count
 */
export function noteStepsPassed(lesson, count) {
  passedNow[lesson] = Math.max(count, stepsPassed(lesson));
  try {
    // What a later release has added stays.
    const progress = { version: 1, ...storedProgress(), passed: { ...stored(), [lesson]: passedNow[lesson] } };
    localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    // The lessons work all the same, and the page says by itself that storage is failing.
  }
}
