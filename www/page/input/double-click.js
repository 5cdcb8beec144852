// Keeps the second half of a double click from whatever the first half has put under the pointer.
//
// A button may close its panel, open another or shift a list. The second click was aimed at that button, and must not
// draw on the board or press the button that has taken its place.

/** A press is the second half of a double click for this many milliseconds after the first, as most systems have it. */
const DOUBLE_CLICK_MS = 500;
/** The second half lands within this many CSS pixels of the first. */
const DOUBLE_CLICK_SLOP = { touch: 24, other: 6 };
/** A second click would undo or repeat what these did: a list's row, an opener, Open, Start, and a lesson's lead. */
const ACTS_ONCE = "li *, [data-opens], #open-text, #discover-run, #way-in, #lesson footer *";

/** @param {Event} event */
function buttonOf({ target }) {
  return target instanceof Element ? target.closest("button, a") : null;
}

/**
 * @param {PointerEvent} press
 * @param {MouseEvent} click
 */
function followsClosely(press, click) {
  const slop = DOUBLE_CLICK_SLOP[press.pointerType === "touch" ? "touch" : "other"];
  const isNear = Math.hypot(press.clientX - click.clientX, press.clientY - click.clientY) <= slop;
  return isNear && press.timeStamp - click.timeStamp <= DOUBLE_CLICK_MS;
}

/** Call it before anything else listens to the pointer. */
export function guardDoubleClicks() {
  /** @type {{ click: MouseEvent, button: Element } | undefined} The last click, if it was on a button. */
  let first;
  /** Whether the last press was a finger's, and was stopped. */
  let isStrayTap = false;

  /**
   * Whether an event would be misplaced as a second half. A button such as Next generation takes any number of clicks.
   * @param {Event} event
   */
  const isMisplaced = (event) =>
    first !== undefined && (buttonOf(event) !== first.button || first.button.matches(ACTS_ONCE));

  // The board acts on this event, which does not count clicks.
  const onPress = (/** @type {PointerEvent} */ event) => {
    const isStray = first !== undefined && isMisplaced(event) && followsClosely(event, first.click);
    isStrayTap = isStray && event.pointerType === "touch";
    if (isStray) event.stopImmediatePropagation();
  };

  // Controls act on these. Their `detail` counts a mouse's clicks, but not every browser counts taps.
  const onMouse = (/** @type {MouseEvent} */ event) => {
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard) return;
    if (isStrayTap || (event.detail > 1 && isMisplaced(event))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click") {
      const button = buttonOf(event);
      first = button ? { click: event, button } : undefined;
    }
  };

  addEventListener("pointerdown", onPress, { capture: true });
  for (const type of /** @type {const} */ (["mousedown", "mouseup", "click", "dblclick"])) {
    addEventListener(type, onMouse, { capture: true });
  }
}
