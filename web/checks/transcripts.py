"""Runs playscripts in a runtime's WebAssembly, in Chromium.

Usage: transcripts.py FOLDER. The folder has `runtime/`, and `NAME.wfb` with `NAME.play`; each gets a `NAME.txt`.
"""

import sys
from contextlib import closing
from pathlib import Path

from chromium import Chromium
from hosting import Host

RUN = """return (async ([name, script]) => {
    const runtime = await import("./runtime/wayfare.js");
    await runtime.default({ module_or_path: "runtime/wayfare_bg.wasm" });
    return runtime.transcript(new Uint8Array(await (await fetch(`${name}.wfb`)).arrayBuffer()), script, 0);
})(arguments)"""


def main(folder: Path) -> None:
    (folder / "index.html").write_text("<!doctype html>")
    with closing(Host(folder)) as host, closing(Chromium()) as browser:
        browser.open(host.url(folder / "index.html"))
        for script in folder.glob("*.play"):
            transcript = browser.run(RUN, script.stem, script.read_text(encoding="utf-8"))
            script.with_suffix(".txt").write_text(transcript, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
