import init from "../gliderport.js";

await init();
