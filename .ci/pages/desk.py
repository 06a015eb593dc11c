"""The folder in which the pages are made."""

import shutil
import subprocess
from pathlib import Path


class Desk:
    """A folder in which the command runs."""

    def __init__(self, command: Path, folder: Path) -> None:
        self.command = command
        self.folder = folder
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)

    def compare(self, output: str, options: list[str], status: int = 0) -> Path:
        line = [str(self.command), "compare", *options, "-o", output]
        ended = subprocess.run(line, cwd=self.folder, capture_output=True, text=True, check=False)
        if ended.returncode != status:
            raise RuntimeError(f"{output}: status {ended.returncode}\n{ended.stderr}")
        return self.folder / output

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")
