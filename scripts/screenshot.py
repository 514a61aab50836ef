#!/usr/bin/env python3
"""Turns a terminal's screen into SVG. With `engine play` running in a 72x18 tmux pane:

    tmux capture-pane -p -e -N | scripts/screenshot.py > docs/play.svg
"""

import html
import re
import sys

WIDTH, HEIGHT, MARGIN = 10.8, 22, 16
PAPER, INK = "#1c1e24", "#dcdfe4"
PLAIN = {"ink": INK, "paper": None, "bold": False}


def indexed(number):
    """A grey or a colour of the 6x6x6 cube, in the 256-colour palette."""
    if number >= 232:
        return "#" + f"{8 + 10 * (number - 232):02x}" * 3
    levels = ((number - 16) // step % 6 for step in (36, 6, 1))
    return "#" + "".join(f"{level and 55 + 40 * level:02x}" for level in levels)


def restyle(style, parameters):
    codes = (int(code or 0) for code in parameters.split(";"))
    for code in codes:
        if code in (38, 48):
            next(codes)
            style["ink" if code == 38 else "paper"] = indexed(next(codes))
        else:
            changes = {0: PLAIN, 1: {"bold": True}, 22: {"bold": False}, 39: {"ink": INK}, 49: {"paper": None}}
            style.update(changes.get(code, {}))


def runs(lines):
    """Each stretch of one style, with its column and row."""
    style = dict(PLAIN)
    for row, line in enumerate(lines):
        column = 0
        for parameters, text in re.findall(r"\x1b\[([\d;]*)m|([^\x1b]+)", line):
            if text:
                yield column, row, text, dict(style)
                column += len(text)
            else:
                restyle(style, parameters)


def main():
    screen = list(runs(sys.stdin.read().splitlines()))
    width = round(WIDTH * max(column + len(text.rstrip()) for column, _, text, _ in screen)) + 2 * MARGIN
    height = HEIGHT * (screen[-1][1] + 1) + 2 * MARGIN
    papers, texts = [], []
    for column, row, text, style in screen:
        x, y = MARGIN + column * WIDTH, MARGIN + row * HEIGHT
        if style["paper"]:
            size = f'width="{len(text) * WIDTH + 0.5:.1f}" height="{HEIGHT + 0.5}"'
            papers.append(f'<rect x="{x:.1f}" y="{y}" {size} fill="{style["paper"]}"/>')
        # Every character is placed, since the reader's font may have another width.
        places = " ".join(f"{x + index * WIDTH:.1f}" for index, char in enumerate(text) if char != " ")
        weight = ' font-weight="bold"' * style["bold"]
        if places:
            glyphs = html.escape(text.replace(" ", ""))
            texts.append(f'<text x="{places}" y="{y + 17}" fill="{style["ink"]}"{weight}>{glyphs}</text>')
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"')
    print(' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="18">')
    print(f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>', *papers, *texts, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
