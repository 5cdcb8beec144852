// Starts the page.

import { openAddress, openUrl } from "./address.js";
import { setUpBar } from "./bar.js";
import { byId } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { setUpKeys } from "./keys.js";
import { setUpOffline } from "./offline.js";
import { setUpOpening } from "./opening.js";
import { Page } from "./page.js";
import { setUpShare } from "./share.js";
import { whyUnsupported } from "./support.js";
import { setUpTools } from "./tools.js";

/** @param {string} message */
function giveUp(message) {
  Object.assign(byId("fatal"), { hidden: false, textContent: message });
  for (const id of ["top", "bottom"]) byId(id).hidden = true;
}

async function start() {
  const page = new Page(giveUp);
  const isOpen = (await openAddress(page)) || (await page.autosave.restore());
  if (!isOpen) await page.send("random");
  watchGestures(page.board, (command) => page.send(command));
  for (const setUp of [setUpBar, setUpTools, setUpKeys, setUpOpening, setUpShare]) setUp(page);
  page.autosave.start(isOpen);
  page.show();
  openUrl(page);
  setUpOffline();
}

const unsupported = whyUnsupported();
if (unsupported) giveUp(unsupported);
else start();
