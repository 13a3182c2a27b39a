"""Builds the guard into the wheel. Set GOOS and GOARCH to make another platform's wheel."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The program is static, so one Linux wheel serves glibc and musl alike.
PLATFORMS = {
    "linux/amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
}


class BundleGuard(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        repository = Path(self.root, "..", "..").resolve()
        if not shutil.which("go") or not (repository / ".git").exists():
            raise RuntimeError("building this wheel needs Go and a whole clone of Sotto")
        target = "/".join(
            subprocess.check_output(["go", "env", "GOOS", "GOARCH"], text=True).split()
        )
        if target not in PLATFORMS:
            raise RuntimeError(f"Sotto runs on Linux and macOS, not on {target}")

        self.scratch = tempfile.TemporaryDirectory()
        program = str(Path(self.scratch.name, "sotto"))
        notices = str(Path(self.scratch.name, "notices"))
        for command in (
            ["go", "build", "-ldflags=-s -w", "-o", program, "./cmd/sotto"],
            ["sh", "scripts/notices.sh", notices],
        ):
            subprocess.run(
                command, cwd=repository, env=os.environ | {"CGO_ENABLED": "0"}, check=True
            )
        build_data["force_include"][program] = "sotto/bin/sotto"
        build_data["force_include"][notices] = "sotto/notices"
        build_data["force_include"][str(repository / "LICENSE")] = "sotto/LICENSE"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{PLATFORMS[target]}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
