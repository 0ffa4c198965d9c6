"""`python dev.py bench [NAME...]` prints the benchmarks as a Markdown table."""

import os
import sys
from importlib import import_module
from pathlib import Path

from harness import HEADER

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")  # one thread for both sides

areas = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
if not set(sys.argv[1:]) <= set(areas):
    sys.exit(f"The benchmarks are: {', '.join(areas)}")
sys.stdout.reconfigure(encoding="utf-8")
print(HEADER)
for area in sys.argv[1:] or areas:
    for row in import_module(f"bench_{area}").rows():
        print(row, flush=True)
