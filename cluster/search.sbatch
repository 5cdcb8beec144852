#!/bin/sh
# One task of a soup search on Slurm. Task n searches SOUPS soups from number n × SOUPS, and reports to FOLDER/part-n.json.
#
#   sbatch --array=0-99 --cpus-per-task=8 search.sbatch ROOT SOUPS FOLDER [OPTIONS OF life search]
#   life search --merge FOLDER/part-*.json -o all.json
#
# `life` must be on the PATH of the nodes, and they must all see FOLDER. A task that is requeued or submitted again goes
# on from its report.
#
#SBATCH --job-name=life-search
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

usage="usage: sbatch --array=0-LAST search.sbatch ROOT SOUPS FOLDER [OPTION...], with SOUPS in plain digits"
task=${SLURM_ARRAY_TASK_ID:?$usage}
root=${1:?$usage}
soups=${2:?$usage}
folder=${3:?$usage}
shift 3
case $soups in 0* | *[!0-9]*) echo "$usage" >&2 && exit 2 ;; esac

mkdir -p "$folder"
# With exec, Slurm's SIGTERM goes to the search itself, which then writes its report.
exec life search --root "$root" --from $((task * soups)) --soups "$soups" --threads "${SLURM_CPUS_PER_TASK:-1}" \
  --resume -o "$folder/part-$task.json" "$@"
