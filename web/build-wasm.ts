// Compiles the library and its binding to WebAssembly, and writes the glue into package/generated.
// With --plain it builds one module instead of two, which is enough to work on the page.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const GLUE = join(import.meta.dirname, "package/generated");
const cwd = import.meta.dirname;
const builds = resolve(cwd, "..", process.env.CARGO_TARGET_DIR ?? "target");

async function run(command: string, ...more: string[]): Promise<void> {
  const [program = "", ...words] = command.split(" ");
  const child = spawn(program, [...words, ...more], { cwd, stdio: "inherit" });
  await once(child, "exit");
  if (child.exitCode !== 0) throw new Error(`${command} failed`);
}

async function build(features: string, builds: string, glue: string): Promise<void> {
  const flags = `target.${TARGET}.rustflags=["-C", "target-feature=${features}"]`;
  const compile = `cargo build --locked --release --package pentad-web --target ${TARGET}`;
  await run(compile, "--config", flags, "--target-dir", builds);
  const module = join(builds, TARGET, "release", "pentad_web.wasm");
  await run(
    "cargo run --locked --profile tool --package pentad-bindgen --features run",
    module,
    glue,
  );
}

const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET]);
if (!existsSync(libraries.toString().trim())) await run(`rustup target add ${TARGET}`);

if (process.argv.includes("--plain")) {
  await build("+simd128", builds, GLUE);
  cpSync(join(GLUE, "pentad_bg.wasm"), join(GLUE, "relaxed/pentad_bg.wasm"));
} else {
  // Relaxed SIMD is much faster, but a browser that lacks it refuses the whole module.
  await Promise.all([
    build("+simd128", builds, GLUE),
    build("+relaxed-simd", join(builds, "relaxed-simd"), join(GLUE, "relaxed")),
  ]);
}
