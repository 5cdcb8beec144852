// The script and the <life-player> tag that put the board on another site.

/** @import { Page } from "../core/page.js" */

/**
 * Escapes what HTML, JSX or a template language would take for its own.
 * @param {string} text
 */
function escaped(text) {
  return text.replace(/[&<>{}`]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** @param {{ step: number, tickMs: number }} speed */
function generationsASecond({ step, tickMs }) {
  return Math.round((1000 * step) / tickMs);
}

/**
 * The tag must survive JSX and minifiers, which join its lines. RLE does. Macrocell and a rule file need their lines,
 * and so go into an address.
 * @param {Page} page
 */
export async function makeSnippet(page) {
  const { name, bytes } = await page.engine.ask("wholeFile", "file");
  const file = new TextDecoder().decode(bytes);
  const needsItsLines = !name.endsWith(".rle") || page.engine.status?.rule.file !== undefined;
  const src = needsItsLines ? ` src="data:,${encodeURIComponent(file)}"` : "";
  const text = needsItsLines ? "" : `\n${escaped(file)}`;
  const { status } = page.engine;
  const speed = status && !status.script.setsSpeed ? ` speed="${generationsASecond(status.speed)}"` : "";
  // React runs a script that it renders only if that is `async`.
  const script = `<script type="module" async src="${new URL("../../embed.js", import.meta.url)}"></script>`;
  return `${script}\n<life-player${speed}${src}>${text}</life-player>`;
}
