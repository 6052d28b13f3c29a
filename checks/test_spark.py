"""The Spark job on a cluster of two executors, each a process of its own on this machine."""

import os
import subprocess
import sys
from pathlib import Path

import pyspark

from harness import RELEASE, ROOT, entities, json_lines, run

# Stands in for the command. It notes which executor started it, and the third call kills that one.
WRAPPER = """#!/bin/bash
executor=$$
until grep -qa CoarseGrainedExecutorBackend /proc/$executor/cmdline; do
  executor=$(awk '/^PPid/ {{print $2}}' /proc/$executor/status)
  [ "$executor" -gt 1 ] || exit 1
done
echo $executor >> {folder}/executors
if [ $(wc -l < {folder}/executors) -ge 3 ] && mkdir {folder}/killed 2> /dev/null; then
  kill -9 $executor
  exit 1
fi
exec {program} "$@"
"""


def test_the_output_equals_one_process_even_if_an_executor_is_killed(tmp_path: Path) -> None:
    blank = [{"id": f"blank-{at}", "reviews": [{"text": " " * 99_000}]} for at in range(20)]
    source, wrapper = tmp_path / "entities.jsonl", tmp_path / "subsumm"
    source.write_bytes(json_lines(entities("amasum/valid.jsonl.zst")[:150] + blank))
    wrapper.write_text(WRAPPER.format(folder=tmp_path, program=RELEASE / "subsumm"))
    wrapper.chmod(0o755)
    home = Path(pyspark.__file__).parent
    env = {
        "SPARK_HOME": str(home),
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_PYTHON": sys.executable,
    }
    cluster = ["--master", "local-cluster[2,1,1024]", "--conf", "spark.ui.enabled=false"]
    cluster += [
        "--conf",
        "spark.scheduler.minRegisteredResourcesRatio=1",
        "--total-executor-cores",
        "2",
    ]
    job = ["--files", str(wrapper), str(ROOT / "examples/spark.py"), str(source), "summaries"]
    command = [str(home / "bin/spark-submit"), *cluster, *job]
    subprocess.run(command, env=os.environ | env, cwd=tmp_path, check=True, timeout=240)

    parts = sorted((tmp_path / "summaries").glob("part-*"))
    whole = run("subsumm", "summarize", source, "--format", "jsonl")
    assert len(parts) > 3 and b"".join(part.read_bytes() for part in parts) == whole
    assert (tmp_path / "killed").exists()
    assert len(set((tmp_path / "executors").read_text().split())) >= 2
