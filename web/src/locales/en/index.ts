// The English catalogue, which also gives `t` its types. It has a file for each area.

export { default as analyse } from "./analyse.json";
export { default as board } from "./board.json";
export { default as drill } from "./drill.json";
export { default as errors } from "./errors.json";
export { default as files } from "./files.json";
export { default as openings } from "./openings.json";
export { default as page } from "./page.json";
export { default as play } from "./play.json";
export { default as prepare } from "./prepare.json";
export { default as review } from "./review.json";
export { default as solve } from "./solve.json";
export { default as terms } from "./terms.json";
