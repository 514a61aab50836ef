// Completes the npm package around its WebAssembly: the compiled TypeScript, the weights and the docs.

import { execSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";

process.chdir(import.meta.dirname);
for (const folder of ["dist", "weights"])
  rmSync(`package/${folder}`, { recursive: true, force: true });
cpSync("../weights", "package/weights", { recursive: true });
cpSync("../LICENSE", "package/LICENSE");
cpSync("../docs/javascript.md", "package/README.md");
execSync("npx tsc --project package", { stdio: "inherit" });
