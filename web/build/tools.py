"""The programs that the build runs: maturin, pip and esbuild."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
WEB = ROOT / "web"
APP = ROOT / "python" / "shutbox" / "app"
PYODIDE = ROOT / "node_modules" / "pyodide"
RUST_TARGET = "wasm32-unknown-emscripten"


def run(*command: str | Path, environment: Mapping[str, str] | None = None) -> str:
    """What a command prints, when it is run at the top of the repository."""
    variables = {**os.environ, **(environment or {})}
    return subprocess.run(
        command, cwd=ROOT, env=variables, check=True, stdout=subprocess.PIPE
    ).stdout.decode()


def pyodide_platform() -> dict[str, str]:
    """The versions of Pyodide's Python and of its binary interface."""
    platform: dict[str, str] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return platform


def build_wheels(tools: Path) -> list[Path]:
    """Our wheel for Pyodide and msgspec's, in `wheels` under the tools' folder."""
    folder, abi = tools / "wheels", pyodide_platform()["abi_version"]
    shutil.rmtree(folder, ignore_errors=True)
    environment = {
        "CARGO_TARGET_DIR": str(tools / "cargo"),
        # Linking with -O0 only skips wasm-opt, which conda-forge has in too old a version.
        "CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS": "-C target-feature=+simd128 -C link-arg=-O0",
        "MATURIN_PYEMSCRIPTEN_PLATFORM_VERSION": abi,
    }
    flags = ["--quiet", "--release", "--locked", "--target", RUST_TARGET, "--interpreter", sys.executable]
    run("maturin", "build", *flags, "--out", folder, environment=environment)

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (msgspec,) = (one for one in project["dependencies"] if one.startswith("msgspec"))
    flags = ["--quiet", "--no-deps", "--only-binary", ":all:", "--platform", f"pyemscripten_{abi}_wasm32"]
    run(sys.executable, "-m", "pip", "download", *flags, "--dest", folder, msgspec)
    return sorted(folder.glob("*.whl"))


def bundle(entries: list[Path]) -> tuple[dict[str, bytes], dict[str, list[str]]]:
    """Scripts and style sheets, minified and with their shared code split off.

    Returns each file's content and the scripts that it imports, both by its name. They are all in one folder.
    """
    with TemporaryDirectory() as temporary:
        folder, report = Path(temporary).resolve() / "out", Path(temporary) / "report.json"
        run(
            ROOT / "node_modules" / ".bin" / "esbuild",
            *(f"{path.stem}={path}" for path in entries),
            *(
                "--bundle",
                "--splitting",
                "--minify",
                "--format=esm",
                "--target=es2023",
                "--log-level=warning",
            ),
            "--loader:.svg=dataurl",
            f"--outdir={folder}",
            f"--metafile={report}",
        )
        outputs = json.loads(report.read_bytes())["outputs"]
        files = {path.name: path.read_bytes() for path in folder.iterdir()}
    imports = {
        Path(path).name: [
            Path(one["path"]).name for one in output["imports"] if one["kind"] == "import-statement"
        ]
        for path, output in outputs.items()
    }
    return files, imports
