// Runs one long job, reporting its progress, and is then thrown away with its memory.

/** @import { FromLab, ToLab } from "./engine/messages.js" */
import init, { InternalLab } from "../lab/lab.js";
import { causeOf } from "../shared/cause.js";

/** @param {FromLab} message */
const post = (message) => self.postMessage(message);

self.onmessage = async (/** @type {MessageEvent<ToLab>} */ { data }) => {
  try {
    await init();
    const lab = new InternalLab(data.job, data.pattern);
    for (;;) {
      const report = lab.work();
      if (report) return post({ report });
      post({ progress: lab.progress() });
    }
  } catch (error) {
    post({ refusal: causeOf(error) });
  }
};
