// Discover: starts and stops the soup search, and shows how it goes.

/** @import { Page } from "../core/page.js" */
import { InternalDiscovery } from "../../lab/lab.js";
import { byId, make, onClick, setText } from "../../shared/dom.js";
import { counted } from "../../shared/numbers.js";
import { Search } from "../storage/search.js";
import { rememberedSearch } from "../storage/tabs.js";
import { busyUntil } from "../ui/busy.js";
import { download } from "../ui/download.js";
import { ModeNotice } from "../ui/mode.js";
import { showFailureOf, showNote } from "../ui/toast.js";
import { FindGallery } from "./find-gallery.js";
import { FindOnBoard } from "./find-on-board.js";

/** The figures of a running search are renewed this often, in milliseconds. */
const REFRESH_MS = 500;
/** A large gallery is renewed less often, so that it takes at most one part in this many of the page's time. */
const REST_PER_REFRESH = 20;
/** The rate is the mean over this many refreshes. */
const REFRESHES_IN_RATE = 10;

const INTRODUCTION =
  "A soup is a small patch of random cells. Most leave only blocks and blinkers, but a few leave something rare. Start runs thousands of them.";
const INVITATION = "Choose a find to see the soup that made it.";
const EXPLOSIVE = "This rule is explosive: many of its soups grow without bound, and leave nothing to count.";

/** @param {Page} page */
export async function setUp(page) {
  const search = await Search.load();
  const onBoard = new FindOnBoard(page);
  const gallery = new FindGallery({
    thumbnailOf: ({ key, soup }) => search.discovery.thumbnail(key, soup),
    onChoose: (find) => onBoard.show(find, search.discovery.soupFile(find.key, find.soup)),
  });
  const notice = new ModeNotice("discover-mode", () => search.stop(), "Stop");
  /** @type {{ time: number, soups: number }[]} The counts at the last few refreshes of this run. */
  let counts = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function describeRate() {
    counts = [...counts.slice(-REFRESHES_IN_RATE), { time: performance.now(), soups: search.discovery.soups() }];
    const first = counts[0];
    const last = counts[counts.length - 1];
    if (last.soups === first.soups) return "searching";
    const rate = (1000 * (last.soups - first.soups)) / (last.time - first.time);
    return `${rate.toLocaleString("en", { maximumSignificantDigits: 2 })} soups a second`;
  }

  function refresh() {
    clearTimeout(timer);
    const isOpen = page.panels.isOpen("discover");
    notice.set(search.isRunning && !isOpen ? "Discover is searching" : undefined);
    if (!search.isRunning || !isOpen) counts = [];
    if (!isOpen) return;

    const started = performance.now();
    const found = search.discovery.discoveries();
    const { rule, symmetry, root } = search.discovery.recipe();
    const subject = symmetry === "C1" ? rule : `${rule}, ${symmetry}`;
    const isNew = found.soups === "0";
    const count = `${counted(found.soups, "soup")}, ${counted(String(found.finds.length), "find")}`;
    setText(byId("discover-run"), search.isRunning ? "Stop" : "Start");
    setText(byId("discover-count"), isNew ? "No soups yet" : count);
    setText(byId("discover-rate"), search.isRunning ? `${subject} · ${describeRate()}` : subject);
    setText(byId("discover-verdict"), verdictOn(found));
    for (const id of ["discover-export", "discover-clear"]) byId(id, HTMLButtonElement).disabled = isNew;
    gallery.show(root, found, search.isRunning);
    const rest = Math.max(REFRESH_MS, REST_PER_REFRESH * (performance.now() - started));
    if (search.isRunning) timer = setTimeout(refresh, rest);
  }

  search.onChange = refresh;
  byId("discover").addEventListener("close", refresh);
  const chooseRecipe = setUpOptions(search);
  const start = async () => (await chooseRecipe()) && search.start();
  onClick("discover-run", () => attempt(search.isRunning ? search.stop() : start(), "Could not start"));
  if (rememberedSearch()) await attempt(search.start(), "Could not go on searching");
  return refresh;
}

/** @param {{ soups: string, isExplosive: boolean }} found */
function verdictOn({ soups, isExplosive }) {
  if (isExplosive) return EXPLOSIVE;
  return soups === "0" ? INTRODUCTION : INVITATION;
}

/**
 * Shows a failure of some work. The page counts as busy until it is done.
 * @param {Promise<unknown>} work
 * @param {string} failure What a failure means, as the start of a sentence.
 * @returns {Promise<boolean>} whether it succeeded
 */
function attempt(work, failure) {
  const succeeded = showFailureOf(work, failure);
  busyUntil(succeeded);
  return succeeded;
}

/**
 * @param {Search} search
 * @returns {() => Promise<boolean>} goes over to the rule and the symmetry in the fields, unless they are refused
 */
function setUpOptions(search) {
  const ruleField = byId("discover-rule", HTMLInputElement);
  const symmetryField = byId("discover-symmetry", HTMLSelectElement);
  const option = (/** @type {string} */ name) => make("option", { value: name }, name === "C1" ? "None (C1)" : name);
  symmetryField.append(...InternalDiscovery.symmetries().map(option));
  const fillFields = () => {
    const { rule, symmetry } = search.discovery.recipe();
    ruleField.value = rule;
    symmetryField.value = symmetry;
  };
  fillFields();

  const choose = () => attempt(search.choose(ruleField.value, symmetryField.value), "Could not search that rule");
  byId("discover-form").addEventListener("change", choose);
  byId("discover-form").addEventListener("submit", (event) => event.preventDefault());
  onClick("discover-export", () => {
    download(`search-${search.discovery.recipe().root}.json`, `${search.discovery.report()}\n`);
  });
  const clear = async () => {
    const report = await search.clear();
    const undo = async () => {
      withdraw();
      await attempt(search.restore(report), "Could not put the finds back");
      fillFields();
    };
    const withdraw = showNote("The finds are cleared.", { label: "Put them back", run: undo });
  };
  onClick("discover-clear", () => attempt(clear(), "Could not clear the finds"));
  return choose;
}
