// The layer beneath `Engine`, for the page. It runs the binding's own jobs, and loads nothing until
// it is asked to. It may change in any release.

export { loadModule, loadWeights } from "./assets.js";
export { DownloadError } from "./download.js";
export { weightsUrl } from "./locations.js";
export { Pool, type Order } from "./pool.js";
export { review } from "./review.js";
export type { Jobs } from "./thread.js";
