// Starts the page.

import { whyUnsupported } from "../shared/browser-support.js";
import { Page } from "./core/page.js";
import { openAddress, openUrl } from "./files/address.js";
import { setUpOpening } from "./files/open.js";
import { setUpShare } from "./files/share.js";
import { setUpBar } from "./input/control-bar.js";
import { setUpTools } from "./input/edit-toolbar.js";
import { watchGestures } from "./input/gestures.js";
import { setUpKeys } from "./input/keys.js";
import { setUpOffline } from "./storage/offline.js";
import { giveUp } from "./storage/recovery.js";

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
