#!/usr/bin/env bash
# Builds dist/pbrain-pentad.exe, and dist/pentad.zip to submit to Gomocup.
#
# On Windows, run it in Git Bash. Elsewhere it cross-compiles, which needs MinGW-w64 and
# `rustup target add x86_64-pc-windows-gnu`. Any arguments go to `cargo build`.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly exe=pbrain-pentad.exe archive=pentad.zip gomocup_limit=8000000

fail() {
    echo "error: $1" >&2
    exit 1
}

if command -v zip >/dev/null; then
    pack=(zip -q -9 -X)
elif [[ -x "${SYSTEMROOT:-}/System32/tar.exe" ]]; then
    pack=("$SYSTEMROOT/System32/tar.exe" -a -c -f)
else
    fail "zip is not installed"
fi

case "$(rustc --print host-tuple)" in
*-msvc) target=x86_64-pc-windows-msvc ;;
*) target=x86_64-pc-windows-gnu ;;
esac

build_dir=${CARGO_TARGET_DIR:-target}
CARGO_PROFILE_RELEASE_STRIP=true cargo build --release --locked --bin pbrain-pentad \
    --target "$target" --target-dir "$build_dir" "$@"

built=$build_dir/$target/release/$exe
bytes=$(($(wc -c <"$built")))
((bytes < gomocup_limit)) || fail "$exe has $bytes bytes, and Gomocup allows $gomocup_limit"

mkdir -p dist
cp "$built" LICENSE dist/
cd dist
rm -f "$archive"
# Piskvork may run any program in the archive, so it holds only one.
"${pack[@]}" "$archive" "$exe" LICENSE
echo "dist/$archive holds $exe ($bytes bytes)"
