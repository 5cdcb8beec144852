// Shares the host page's main thread among the players: one short turn at a time, with a rest as long after it.

/** @typedef {{ wait: () => number | undefined, work: () => void }} Player `wait` gives the milliseconds until it has work, if ever. */

/** @type {Set<Player>} In the order of their next turns. */
const players = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** No round starts before this time, by `performance.now`. */
let restsUntil = 0;

/** A round ends after this many milliseconds, even if players are still waiting. */
const ROUND_MS = 6;

function runRound() {
  const start = performance.now();
  for (const player of [...players]) {
    if (player.wait() !== 0) continue;
    // A player that has had its turn goes to the back of the queue.
    players.delete(player);
    players.add(player);
    player.work();
    if (performance.now() - start > ROUND_MS) break;
  }
  const end = performance.now();
  restsUntil = end + (end - start);
  scheduleRound();
}

function scheduleRound() {
  clearTimeout(timer);
  const wait = Math.min(...Array.from(players, (player) => player.wait() ?? Number.POSITIVE_INFINITY));
  if (!Number.isFinite(wait)) return;
  const rest = restsUntil - performance.now();
  timer = setTimeout(runRound, Math.ceil(Math.max(wait, rest)));
}

/**
 * Call it whenever a player's `wait` may have changed.
 * @param {Player} player
 * @param {boolean} mayRun
 */
export function schedulePlayer(player, mayRun) {
  if (mayRun) players.add(player);
  else players.delete(player);
  scheduleRound();
}
