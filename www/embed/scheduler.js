// Shares the host page's main thread among the players: one short turn at a time, with a rest as long after it.

/** @typedef {{ wait: () => number | undefined, work: () => void }} Player `wait` is in milliseconds. */

/** @type {Set<Player>} In the order of their next turns. */
const players = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let restsUntil = 0;

/** A round ends after this many milliseconds, even if players are still waiting. */
const ROUND_MS = 6;

function round() {
  const start = performance.now();
  for (const player of [...players]) {
    if (player.wait() !== 0) continue;
    players.delete(player);
    players.add(player);
    player.work();
    if (performance.now() - start > ROUND_MS) break;
  }
  restsUntil = 2 * performance.now() - start;
  plan();
}

function plan() {
  clearTimeout(timer);
  const wait = Math.min(...Array.from(players, (player) => player.wait() ?? Number.POSITIVE_INFINITY));
  if (Number.isFinite(wait)) timer = setTimeout(round, Math.ceil(Math.max(wait, restsUntil - performance.now())));
}

/**
 * Call it whenever a player's `wait` may have changed.
 * @param {Player} player
 * @param {boolean} mayRun
 */
export function takeTurns(player, mayRun) {
  if (mayRun) players.add(player);
  else players.delete(player);
  plan();
}
