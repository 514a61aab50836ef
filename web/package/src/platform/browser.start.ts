// Loads the library into the caller's own thread, so that a position answers at once.

import init from "../../generated/pentad.js";
import { loadModule } from "../assets.js";

await init({ module_or_path: await loadModule() });
