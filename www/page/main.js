// Starts the page.

import { openAddress, openUrl } from "./address.js";
import { setUpBar } from "./bar.js";
import { watchGestures } from "./gestures.js";
import { setUpKeys } from "./keys.js";
import { setUpOffline } from "./offline.js";
import { setUpOpening } from "./opening.js";
import { Page } from "./page.js";
import { giveUp } from "./recovery.js";
import { setUpShare } from "./share.js";
import { whyUnsupported } from "./support.js";
import { setUpTools } from "./tools.js";

async function start() {
  const page = new Page();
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
