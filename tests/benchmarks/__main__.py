import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import browser, commands, functions

PARTS = {"browser": browser, "commands": commands, "functions": functions}

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
print("| What | Ours | Beside | Ratio | Target |\n|---|--:|--:|--:|---|")
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        PARTS[name].measure(Path(folder))
