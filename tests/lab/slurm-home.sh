# shellcheck shell=bash disable=SC2034 # The scripts that source this file use its names.
# Sets SLURM_HOME to the Slurm that the lab runs: a folder with bin/ and lib/slurm/ or, if it is empty, the system's own.
# The tests' Slurms are not under root's home, because an ordinary user has to reach them.
readonly TESTS_SLURM=/var/cache/hpcbudget/slurm-24.11
readonly NEWEST_VERSION=25.11
readonly NEWEST_SLURM=/var/cache/hpcbudget/slurm-$NEWEST_VERSION
export SLURM_HOME=${SLURM_HOME-$TESTS_SLURM}
