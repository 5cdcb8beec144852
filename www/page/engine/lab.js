// Starts long jobs, each in a worker of its own, and shows their progress with a way to cancel.

/** @import { Job, LabPattern, LabReport } from "../../lab/lab.js" */
/** @import { FromLab, ToLab } from "./messages.js" */
import { make } from "../../shared/dom.js";

/** Runs one job at a time. Its `element`, a progress bar with a Cancel button, is shown only while one runs. */
export class Lab {
  #progress = make("progress", { ariaLabel: "Progress" });
  element = make(
    "div",
    { className: "row working", hidden: true },
    this.#progress,
    make("button", { type: "button", className: "outlined", onclick: () => this.cancel() }, "Cancel"),
  );
  /** Ends the job in progress with no report. */
  cancel = () => {};

  /**
   * @param {Job} job
   * @param {LabPattern} pattern
   * @returns {Promise<LabReport | undefined>} nothing if it was cancelled
   */
  run(job, pattern) {
    this.cancel();
    const worker = new Worker(new URL("../lab-worker.js", import.meta.url), { type: "module" });
    this.element.hidden = false;
    this.#progress.value = 0;
    return new Promise((resolve, reject) => {
      const end = () => {
        worker.terminate();
        this.element.hidden = true;
        this.cancel = () => {};
      };
      this.cancel = () => {
        end();
        resolve(undefined);
      };
      worker.onerror = () => {
        end();
        reject(new Error("its script could not be loaded"));
      };
      worker.onmessage = (/** @type {MessageEvent<FromLab>} */ { data }) => {
        if ("progress" in data) {
          this.#progress.value = data.progress;
          return;
        }
        end();
        if ("report" in data) resolve(data.report);
        else reject(new Error(data.refusal));
      };
      worker.postMessage(/** @satisfies {ToLab} */ ({ job, pattern }));
    });
  }
}
