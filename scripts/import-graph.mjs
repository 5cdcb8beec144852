// Checks which modules import which, for the scripts that guard the layers of src/ and www/.

/** @param {string} fault */
function report(fault) {
  console.error(`error: ${fault}`);
  process.exitCode = 1;
}

/**
 * Reports each import that is not allowed and each circle, and then has the program fail.
 * @param {Map<string, string[]>} imports What each module imports. Targets that are not keys are passed over.
 * @param {(file: string, target: string) => boolean} mayImport
 */
export function checkImports(imports, mayImport) {
  /** @type {Set<string>} */
  const checked = new Set();

  /**
   * @param {string} file
   * @param {string[]} importers The chain of imports that led to it.
   */
  function check(file, importers) {
    if (importers.includes(file)) {
      const circle = [...importers.slice(importers.indexOf(file)), file];
      report(`imports run in a circle: ${circle.join(" -> ")}`);
    }
    if (checked.has(file)) return;
    checked.add(file);
    for (const target of new Set(imports.get(file))) {
      if (!imports.has(target)) continue;
      if (!mayImport(file, target)) report(`${file} may not import ${target}; see the layers in docs/architecture.md`);
      check(target, [...importers, file]);
    }
  }

  for (const file of imports.keys()) check(file, []);
}
