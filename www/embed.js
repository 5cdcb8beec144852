// The <life-player> element. This is the one script that another site includes.

import { LifePlayer } from "./embed/element.js";

if (!customElements.get("life-player")) customElements.define("life-player", LifePlayer);

export { LifePlayer };
