// The public part of the module.

export { default, initSync, tickMatrix, Universe } from "../gliderport.js";
