// Starts the page.

/** @import { Page } from "./core/page.js" */
import { whyUnsupported } from "../shared/browser-support.js";
import { onClick } from "../shared/dom.js";
import { createPage } from "./core/page.js";
import { openAddress, openUrl } from "./files/address.js";
import { setUpArrivals } from "./files/arrivals.js";
import { linkedLesson } from "./files/lesson-link.js";
import { setUpShare } from "./files/share.js";
import { setUpControlBar } from "./input/control-bar.js";
import { guardDoubleClicks } from "./input/double-click.js";
import { setUpEditToolbar } from "./input/edit-toolbar.js";
import { watchFocus } from "./input/focus.js";
import { reserveMiddleButton, watchGestures } from "./input/gestures.js";
import { setUpKeys } from "./input/keys.js";
import { setUpTrial } from "./input/trial.js";
import { isNewcomer, showWelcome } from "./input/welcome.js";
import { setUpPanel } from "./panels/load.js";
import { setUpOffline } from "./storage/offline.js";
import { rememberedSearch } from "./storage/tabs.js";
import { busyUntil } from "./ui/busy.js";
import { showFatalError } from "./ui/fatal-error.js";
import { Panels } from "./ui/panels.js";
import { showError } from "./ui/toast.js";

function start() {
  guardDoubleClicks();
  reserveMiddleButton();
  watchFocus();
  // The first board would replace whatever a panel had opened before it.
  const panels = new Panels((id) => started.then(() => setUpPanel(page, id)));
  const page = createPage(panels);
  const started = showFirstBoard(page);
  setUpArrivals(page, started);
}

/**
 * Waits for the engine to load, opens a board, and brings the controls to life.
 * @param {Page} page
 */
async function showFirstBoard(page) {
  const { board, engine, autosave } = page;
  const [isNew] = await Promise.all([isNewcomer(), page.ruleFiles.load()]);
  const isOpen = (await openAddress(page)) || (await autosave.restore());
  if (!isOpen) await engine.send("random");
  const lesson = linkedLesson();
  if (lesson !== undefined) await openLesson(page, lesson);

  watchGestures(board, (command) => engine.send(command));
  setUpControlBar(engine);
  setUpEditToolbar(page);
  setUpTrial(page);
  setUpKeys(page);
  setUpShare(page);
  setUpPaletteWhenNeeded(page);
  onClick("way-in", () => openLesson(page));
  if (isNew) showWelcome(page);
  autosave.start(isOpen);
  engine.startFrames();
  openUrl(page);
  setUpOffline();
  if (rememberedSearch()) page.panels.open("discover");
}

/**
 * @param {Page} page
 * @param {string} [id]
 */
function openLesson(page, id) {
  const opening = import("./lessons/open.js").then((script) => script.openLesson(page, id));
  busyUntil(opening);
  return opening.catch((error) => showError(error, "Could not load the lessons"));
}

/**
 * The palette's script is fetched for the first rule that has more than two states.
 * @param {Page} page
 */
function setUpPaletteWhenNeeded(page) {
  let isAskedFor = false;
  page.engine.watchValue(
    (status) => status.rule.states > 2,
    (hasStates) => {
      if (!hasStates || isAskedFor) return;
      isAskedFor = true;
      import("./input/state-palette.js").then(
        (script) => script.setUpStatePalette(page),
        (error) => showError(error, "Could not load the palette of states"),
      );
    },
  );
}

const unsupported = whyUnsupported();
if (unsupported) showFatalError(unsupported);
else start();
