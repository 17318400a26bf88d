# shellcheck shell=bash
# Sets SLURM_HOME to the Slurm that the lab runs: a folder with bin/ and lib/slurm/ or, if it is empty, the system's own.
# The tests' Slurm is not under root's home, because an ordinary user has to reach it.
readonly TESTS_SLURM=/var/cache/hpcbudget/slurm-24.11
export SLURM_HOME=${SLURM_HOME-$TESTS_SLURM}
