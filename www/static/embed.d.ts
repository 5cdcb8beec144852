/** A live Life pattern. Its attributes are `src`, `pattern`, `rule`, `autoplay`, `speed`, `zoom`, `loop`, `editable` and `site`. */
export class LifePlayer extends HTMLElement {
  /** Runs whenever it is on screen. */
  play(): void;
  pause(): void;
  /** Pauses, and advances one generation. */
  step(): void;
  /** Exact: a bigint only past 2^53. It is 0 until the pattern has loaded. */
  readonly generation: number | bigint;
  /** Exact: a bigint only past 2^53. It is 0 until the pattern has loaded. */
  readonly population: number | bigint;
}

declare global {
  interface HTMLElementTagNameMap {
    "life-player": LifePlayer;
  }
}
