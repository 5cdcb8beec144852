// The envelopes between the main thread and the worker. What they carry is defined in Rust.

import type { Command, Device, Reply } from "../../gliderport.js";
import type { Job, LabPattern, LabReport, SearchBatch, SearchRecipe } from "../../lab/lab.js";
import type { Frame, Palette } from "../../shared/board.js";

export type ToWorker =
  | { start: Device }
  | { palette: Palette }
  | { id: number; command: Command }
  /** The last frame is on screen, and its memory may be used again. */
  | { shown: ArrayBuffer };

export type FromWorker =
  | { started: true }
  /** The name of a Web Lock that comes free when the worker ends. */
  | { lockName: string }
  | { frame: Frame }
  | { id: number; reply: Reply }
  | { id: number; refusal: string }
  /** A run has stopped at a limit. */
  | { stopped: string }
  /** The engine can do no more. */
  | { died: string };

export interface ToLab {
  job: Job;
  pattern: LabPattern;
}

export type FromLab = { progress: number } | { report: LabReport } | { refusal: string };

export interface ToSearcher {
  recipe: SearchRecipe;
  batch: SearchBatch;
}

/** The report is JSON. The size is how many soups the worker is best given next. */
export type FromSearcher = { report: string; batchSize: number } | { refusal: string };
