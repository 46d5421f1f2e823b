"""Bundle CodeMirror for the site, with the licence of every package that goes into it."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from booktools.paths import NODE_MODULES

SOURCE = Path(__file__).with_name("codemirror.js")
PACKAGE = re.compile(r".*node_modules/((?:@[^/]+/)?[^/]+)/")


def licence(name: str) -> str:
    folder = NODE_MODULES / name
    version = json.loads((folder / "package.json").read_text("utf-8"))["version"]
    return f"{name} {version}\n\n{(folder / 'LICENSE').read_text('utf-8')}"


def bundle(folder: Path) -> None:
    """Write `editor.js` and `licences/codemirror.txt` in `folder`."""
    esbuild = shutil.which("esbuild", path=NODE_MODULES / ".bin")
    if esbuild is None:
        raise FileNotFoundError(f"esbuild is not in {NODE_MODULES}: run `npm install`.")
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch) / "report.json"
        options = "--bundle", "--minify", "--format=esm", "--log-level=warning"
        outputs = f"--outfile={folder / 'editor.js'}", f"--metafile={report}"
        subprocess.run([esbuild, SOURCE, *options, *outputs], check=True)
        inputs = json.loads(report.read_text("utf-8"))["inputs"]
    packages = sorted({found[1] for path in inputs if (found := PACKAGE.match(path))})
    text = f"\n{'-' * 80}\n".join(map(licence, packages))
    (folder / "licences" / "codemirror.txt").write_text(text, "utf-8")
