// The user's rule files. They are stored in this browser, and the engine is given a copy of them all.

/** @import { RuleFile } from "../../gliderport.js" */
/** @import { Engine } from "../engine/engine.js" */
import { showNews } from "../ui/toast.js";
import { eraseRuleFile, listRuleFiles, writeRuleFiles } from "./database.js";

export class RuleFiles {
  #engine;
  /** @type {Map<string, RuleFile>} By name. They serve this visit even if storage fails. */
  #files = new Map();
  /** It is false if the engine did not take the files when it was last given them. */
  #isEngineTold = true;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    engine.onRestart(() => this.#tellEngine());
  }

  get names() {
    return [...this.#files.keys()].sort();
  }

  /** @param {() => void} listener It is called whenever the names may have changed. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** Reads what is stored, which another tab may have added to. Storage that cannot be read holds nothing. */
  async load() {
    const stored = await listRuleFiles().catch(() => []);
    const added = stored.filter(({ name }) => !this.#files.has(name));
    for (const file of added) this.#files.set(file.name, file);
    if (added.length > 0 || !this.#isEngineTold) this.#tellEngine();
    this.#announce();
  }

  /** @param {RuleFile[]} files The engine has them already. */
  async keep(files) {
    for (const file of files) this.#files.set(file.name, file);
    this.#announce();
    await writeRuleFiles(files).catch(() =>
      showNews("This browser could not store the rule file, so it is kept only for this visit."),
    );
  }

  /** @param {string} name */
  async forget(name) {
    await eraseRuleFile(name);
    this.#files.delete(name);
    this.#tellEngine();
    this.#announce();
  }

  async #tellEngine() {
    this.#isEngineTold = await this.#engine.configure({ setRuleFiles: [...this.#files.values()] });
  }

  #announce() {
    for (const listener of this.#listeners) listener();
  }
}
