// The list of keys in the help.

import { byId, make } from "../../shared/dom.js";
import { BINDINGS } from "../input/keys.js";

export function setUp() {
  const control = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "Cmd" : "Ctrl";
  for (const [heading, bindings] of Object.entries(BINDINGS)) {
    const rows = bindings.flatMap(([does, keys]) => [
      make("dt", {}, ...Object.keys(keys).map((key) => make("kbd", {}, key.replace("Ctrl", control)))),
      make("dd", {}, does),
    ]);
    byId("help").append(make("h3", {}, heading), make("dl", { className: "key-list" }, ...rows));
  }
}
