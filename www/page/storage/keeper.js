// Gives each board of a tab its one save, and moves records between the engine and storage.
//
// A record names its own board, so it can go only to that board's save, however late it comes. The last record of a
// board that has been replaced waits here until storage has taken it.

/** @import { BoardRecord, Purpose } from "../../gliderport.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Label } from "./label.js" */
import { writeSave } from "./database.js";
import { newLabel, newSaveId } from "./label.js";
import { Save } from "./save.js";
import { rememberSave } from "./tabs.js";

export class Keeper {
  #engine;
  /** @type {Map<string, Save>} By the identity of the board. Undo can bring any of them back. */
  #saves = new Map();
  /** @type {Map<string, BoardRecord>} The replaced boards that are still to be written, by identity. */
  #waiting = new Map();
  /** @type {{ save: Save, bytes: Uint8Array } | undefined} The last record of the board on show, stored or not. */
  #latest;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** The save of the board on show. */
  get save() {
    return this.#latest?.save;
  }

  /** The last record of the board on show. */
  get record() {
    return this.#latest?.bytes;
  }

  /**
   * Opens a save. The board goes on in that same save, unless it is a named one.
   * @param {{ label: Label, record: Uint8Array }} stored
   */
  async open({ label, record }) {
    const known = [...this.#saves.values()].find((save) => save.knows(label));
    // While storage fails, the board's last record may be here and not there.
    const unwritten = [...this.#waiting.values()].findLast((left) => this.#saveOf(left).knows(label));
    const save = known?.reopened() ?? new Save(label);
    const board = await this.#openAs(save, unwritten?.bytes ?? record);
    if (label.named) save.noteNamedCopy(label, board);
    return save;
  }

  /** Opens the last record again, in an engine that has replaced one that died. */
  async reopen() {
    if (this.#latest) await this.#openAs(this.#latest.save.reopened(), this.#latest.bytes);
  }

  /**
   * @param {Save} save
   * @param {Uint8Array} bytes
   */
  async #openAs(save, bytes) {
    const board = await this.#engine.restore(bytes);
    this.#saves.set(board.id, save);
    this.#latest = { save, bytes };
    return board;
  }

  /**
   * Asks for the record of the board on show, and keeps it as the latest.
   * @param {Purpose} purpose
   */
  async fetchRecord(purpose) {
    const record = await this.#engine.ask({ record: purpose }, "record");
    const save = this.#saveOf(record);
    this.#latest = { save, bytes: record.bytes };
    return { save, record };
  }

  /**
   * Writes the boards that have been replaced, and then the one on show. One that fails does not stop the others.
   * @param {Purpose} purpose
   * @returns {Promise<BoardRecord>} the record of the board on show
   */
  async writeAll(purpose) {
    // Both are asked for at once. A board that was replaced between the two would be written after its successor.
    const fetchingLeft = this.#fetchLeftBoards();
    const fetching = this.fetchRecord(purpose);
    const [, shown] = await Promise.allSettled([fetchingLeft, fetching]);
    if (shown.status === "fulfilled") this.#waiting.delete(shown.value.record.board.id);

    /** @type {unknown[]} */
    const errors = [];
    for (const left of this.#waiting.values()) await this.#writeLeft(left).catch((error) => errors.push(error));
    await fetchingLeft;
    const { save, record } = await fetching;
    await save.hold();
    await save.write(record);
    // The write may have had to start a copy.
    await save.hold();
    rememberSave(save.id);
    if (errors.length > 0) throw errors[0];
    return record;
  }

  async #fetchLeftBoards() {
    for (const left of await this.#engine.ask("leftBoards", "records")) this.#waiting.set(left.board.id, left);
  }

  /** @param {BoardRecord} record */
  async #writeLeft(record) {
    const save = this.#saveOf(record);
    if (save.isOutdatedBy(record)) await save.write(record);
    this.#waiting.delete(record.board.id);
  }

  /**
   * Keeps a copy of the board under a name. That copy stands for the board in the list until the board changes.
   * @param {string} name
   */
  async writeNamed(name) {
    const { save, record } = await this.fetchRecord("save");
    const label = newLabel(record, { id: newSaveId(), named: true, name, time: Date.now(), listed: true });
    await writeSave(label, record.bytes);
    save.noteNamedCopy(label, record.board);
  }

  /** @param {BoardRecord} record */
  #saveOf({ board }) {
    const save = this.#saves.get(board.id) ?? new Save();
    this.#saves.set(board.id, save);
    return save;
  }
}
