// Starts the page.

import { setUpBar } from "./bar.js";
import { byId } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { setUpKeys } from "./keys.js";
import { openAddress, setUpOpening } from "./opening.js";
import { Page } from "./page.js";
import { whyUnsupported } from "./support.js";

/** @param {string} message */
function giveUp(message) {
  Object.assign(byId("fatal"), { hidden: false, textContent: message });
  for (const id of ["top", "bottom"]) byId(id).hidden = true;
}

async function start() {
  const page = new Page((cause) => giveUp(`The engine has stopped (${cause}). Please reload the page.`));
  watchGestures(page.board, (command) => page.send(command));
  for (const setUp of [setUpBar, setUpKeys, setUpOpening]) setUp(page);
  page.send("random");
  await openAddress(page);
  page.show();
}

const unsupported = whyUnsupported();
if (unsupported) giveUp(unsupported);
else start();
