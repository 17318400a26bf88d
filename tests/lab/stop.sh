#!/bin/bash
# stop.sh DIR DAEMON - stop the lab's own processes of one daemon, such as slurmctld, and wait until they have ended.
# They are known by the lab's SLURM_CONF in their environment. A pid file will not do: at a reconfigure a new process takes
# over, and only later writes its pid over the old one, whose last digits stay as a second line if it was longer.
usage='usage: stop.sh DIR DAEMON'
DIR=$(realpath "${1:?$usage}"); DAEMON=${2:?$usage}
alive() { grep -qs '^State:.[^Z]' "/proc/$1/status"; }
stop() { kill "$1"; for _ in $(seq 200); do alive "$1" || return 0; sleep 0.1; done; kill -9 "$1"; }
while IFS=/ read -r _ _ pid _; do
  if grep -qszx "SLURM_CONF=$DIR/etc/slurm.conf" "/proc/$pid/environ"; then stop "$pid" & fi
done < <(grep -lsxE "$DAEMON(-wlm)?" /proc/[0-9]*/comm)
wait
