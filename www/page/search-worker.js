// Searches one batch of soups after another, for as long as the page sends them. They are all of one recipe.

/** @import { FromSearcher, ToSearcher } from "./engine/messages.js" */
import init, { InternalSearcher } from "../lab/lab.js";
import { causeOf } from "../shared/cause.js";

/** @type {InternalSearcher | undefined} */
let searcher;

/** @param {FromSearcher} message */
const post = (message) => self.postMessage(message);

self.onmessage = async (/** @type {MessageEvent<ToSearcher>} */ { data }) => {
  try {
    await init();
    searcher ??= new InternalSearcher(data.recipe);
    post({ report: searcher.search(data.batch), batchSize: searcher.batchSize() });
  } catch (error) {
    post({ refusal: causeOf(error) });
  }
};
