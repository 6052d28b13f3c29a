"""Summarises entities on an Apache Spark cluster, with the `subsumm` command on every executor.

    spark-submit --files "$(which subsumm)" examples/spark.py entities.jsonl summaries [OPTION...]

The input has one entity a line, each with an id. The part files of the output, in order, are what
`subsumm summarize entities.jsonl --format jsonl [OPTION...]` prints.
"""

import os
import subprocess
import sys
from collections.abc import Iterable

from pyspark import SparkContext, SparkFiles

PROGRAM = "subsumm"


def summarize(lines: Iterable[str], options: list[str]) -> list[str]:
    entities = "".join(line + "\n" for line in lines if line.strip()).encode()
    if not entities:
        return []
    command = [SparkFiles.get(PROGRAM), "summarize", "-", "--format", "jsonl", "--allow-empty"]
    # Spark runs a task on each core.
    env = os.environ | {"RAYON_NUM_THREADS": "1"}
    output = subprocess.check_output([*command, *options], input=entities, env=env)
    return [line.decode() for line in output.splitlines()]


if __name__ == "__main__":
    source, target, *options = sys.argv[1:]
    with SparkContext(appName="SubSumm") as spark:
        entities = spark.textFile(source, minPartitions=4 * spark.defaultParallelism)
        entities.mapPartitions(lambda lines: summarize(lines, options)).saveAsTextFile(target)
