// Cuts the page's copy of the wasm module in two, so that the first load has only what it takes to play Life.
//
// `page/engine.wasm` is the module without the bodies of the functions below, or of those that only they call. `page/engine-rest-DIGEST.wasm` has those,
// and fills them in when it is instantiated: the two share one memory and one table of functions. The worker loads the
// rest before any command but those of plain play. `gliderport_bg.wasm` stays whole, for the embed and for programs.

import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { playAtRandom } from "./random-play.mjs";

/** None of these is meant to run while Life is drawn, played and saved on the open plane. */
const LATER_MODULES = [
  /^gliderport::format::(apgcode|dblife|detect|gzip|life|matrix|mcell|mentions|plaintext|rule_files|wrapping)::/,
  /^gliderport::format::(read::read|rle::(body|find|header|others|read|remarks)::|macrocell::read::)/,
  /^gliderport::rule::(built_in|generations|looks|marked|notation|range|unsupported)::/,
  /^gliderport::rule::file::(?!finding::file_name)/,
  /^gliderport::rule::two_state::(birth_survival|hensel|map|wolfram)::/,
  /^gliderport::engine::(bit_runner|dense|generations|shortcuts|state_(kernel|runner|tiles)|tiling)::/,
  /^(gliderport::(engine::kernel::(circuit|compiled|interpreter|logic::Circuits|routine)|web::linker::link)|wasm_encoder)\b/,
  /^gliderport::(lessons|library|script|analysis::(forecast|objects))::/,
  /^gliderport::app::(classroom|director|exports|forecaster|overlays::oscillator|shelf|router::(highlight|lessons|scripts))::/,
  /^gliderport::app::router::boards::.*::take_in::/,
  /^gliderport::app::router::pointing::.*::edit_marked::/,
  /^gliderport::protocol::(lessons|scripts)::/,
  /^(gliderport::web::(editing|matrix|universe)::|universe_|tickMatrix$|internalFileOf$)/,
  /^(encoding|miniz_oxide|strsim)::/,
];
/** The compiler merges small functions that are alike under one of their names, so those of fewer instructions stay. */
const SMALLEST_MOVED = 100;
/** The seeds of the play by which the build finds what must stay. www/tests/first-part.spec.js has others. */
const SEEDS = Array.from({ length: 40 }, (_, place) => 1000 + place);
const BYTES_PER_PAGE = 2 ** 16;
/** The two parts fit only each other, so the rest has this many hex digits of its digest in its name. */
const DIGEST_DIGITS = 12;
/** These are the features that index.html gives wasm-opt, and one more for the globals that the two parts share. */
const FEATURES = [
  ...new Set(readFileSync(new URL("../index.html", import.meta.url), "utf8").match(/--enable-[\w-]+/g)),
  "--enable-mutable-globals",
];

/**
 * Runs one of Binaryen's tools in a folder. scripts/tools.sh says how, if they are not on the PATH.
 * @param {string} folder
 * @param {string} command
 */
function binaryen(folder, command) {
  const line = `${process.env.BINARYEN_RUNNER ?? ""} ${command} ${FEATURES.join(" ")}`;
  return execSync(line, { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 26 });
}

/**
 * The names of the functions that random play calls. Whether any of them is in those modules depends on
 * what the compiler has inlined and merged.
 * @param {string} folder
 */
async function calledInPlay(folder) {
  binaryen(folder, "wasm-split named.wasm --instrument -o counting.wasm");
  // The folder does not yet say that its scripts are modules.
  const glue = await import(`data:text/javascript;base64,${readFileSync(join(folder, "gliderport.js"), "base64")}`);
  const module = readFileSync(join(folder, "counting.wasm"));
  const { memory, __write_profile: writeProfile } = glue.initSync({ module });
  for (const seed of SEEDS) playAtRandom(glue.InternalApp, seed);

  const size = writeProfile(0, 0);
  const start = memory.grow(Math.ceil(size / BYTES_PER_PAGE)) * BYTES_PER_PAGE;
  writeProfile(start, size);
  writeFileSync(join(folder, "profile.data"), new Uint8Array(memory.buffer, start, size));
  const report = binaryen(folder, "wasm-split named.wasm --print-profile=profile.data");
  for (const file of ["counting.wasm", "profile.data"]) rmSync(join(folder, file));
  return new Set(Array.from(report.matchAll(/^\+ (\S+)$/gm), ([, name]) => name));
}

/**
 * Adds to some functions all those that can be called only by way of them.
 * @param {string} folder
 * @param {string[]} moved
 */
function withTheirHelpers(folder, moved) {
  const graph = binaryen(folder, "wasm-opt named.wasm --print-call-graph --quiet");
  const namesIn = (/** @type {RegExp} */ line) => Array.from(graph.matchAll(line), ([, name]) => name);
  /** @type {Map<string, string[]>} */
  const callees = new Map(namesIn(/^ *"(.+)" \[style="filled", fillcolor="white"\]/gm).map((name) => [name, []]));
  for (const [, caller, callee] of graph.matchAll(/^ *"(.+)" -> "(.+)"; \/\/ call/gm))
    callees.get(caller)?.push(callee);

  // Binaryen shades what is exported, and rounds what is in the table. Anything may call either.
  const entries = namesIn(/^ *"(.+)" \[style="filled(?:", fillcolor="gray|, rounded)"\]/gm);
  const isMoved = new Set(moved);
  const kept = new Set(entries.filter((name) => !isMoved.has(name)));
  // A loop over a set also visits what is added on the way.
  for (const name of kept) {
    for (const callee of callees.get(name) ?? []) if (!isMoved.has(callee)) kept.add(callee);
  }
  return [...callees.keys()].filter((name) => !kept.has(name));
}

/** @param {string} folder It holds the built site, whose module still has the names of its functions. */
export async function splitEngine(folder) {
  renameSync(join(folder, "gliderport_bg.wasm"), join(folder, "named.wasm"));
  const called = await calledInPlay(folder);
  const sizes = binaryen(folder, "wasm-opt named.wasm --nm --strip-debug -o gliderport_bg.wasm");
  const later = [];
  const unmatched = new Set(LATER_MODULES);
  for (const [, name, size] of sizes.matchAll(/^ +(\S+) : (\d+)$/gm)) {
    // A method of a trait is named `<Type as Trait>::method`.
    const path = name.replace(/^</, "");
    const module = LATER_MODULES.find((module) => module.test(path));
    if (!module) continue;
    unmatched.delete(module);
    if (Number(size) >= SMALLEST_MOVED && !called.has(name)) later.push(name);
  }
  if (unmatched.size > 0) throw new Error(`no function of the engine matches ${[...unmatched].join(" or ")}`);
  writeFileSync(join(folder, "later.txt"), withTheirHelpers(folder, later).join("\n"));
  binaryen(
    folder,
    "wasm-split named.wasm --split-funcs=@later.txt --no-placeholders -o1 page/engine.wasm -o2 rest.wasm",
  );
  for (const file of ["named.wasm", "later.txt"]) rmSync(join(folder, file));

  const rest = readFileSync(join(folder, "rest.wasm"));
  const digest = createHash("sha256")
    .update(rest)
    .update(readFileSync(join(folder, "page/engine.wasm")))
    .digest("hex");
  const restName = `engine-rest-${digest.slice(0, DIGEST_DIGITS)}.wasm`;
  renameSync(join(folder, "rest.wasm"), join(folder, "page", restName));
  const loader = join(folder, "page/engine-parts.js");
  writeFileSync(loader, readFileSync(loader, "utf8").replace("engine-rest-DIGEST.wasm", restName));
}
