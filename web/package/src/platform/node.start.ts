// Loads the library into the caller's own thread. It awaits nothing, so that `require` works too.

import { readFileSync } from "node:fs";
import { initSync } from "../../generated/pentad.js";
import { moduleUrl } from "../locations.js";

initSync({ module: readFileSync(moduleUrl()) });
