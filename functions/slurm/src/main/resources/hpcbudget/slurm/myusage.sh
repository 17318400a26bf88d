#!/bin/bash
# Shows what the caller's own jobs have used. It needs no AWS, Java or root.
set -eo pipefail
source login-node/pricing.sh

usage() {
  cat <<'END'
Usage: myusage [-h] [FIRST_DAY [LAST_DAY]]

Shows your own jobs' core-hours and service units for each account, by default since the first of this month.
Days are YYYY-MM-DD in UTC. Jobs are priced at today's rate for their first node; mybalance shows what was charged.
END
}

case $1 in
  -h | --help) usage && exit ;;
esac
[ $# -le 2 ] || refuse "give at most two days, as in: myusage 2025-03-01 2025-03-31"
first=${1:-$(date -u +%Y-%m-01)} last=${2:-$(date -u +%F)}
for day in "$first" "$last"; do
  [ "$(date -ud "$day" +%F 2>/dev/null)" = "$day" ] || refuse "$day is not a day; write YYYY-MM-DD"
done
[[ ! $first > $last ]] || refuse "$first is after $last; swap or correct the days"

jobs=$(TZ=UTC SLURM_TIME_FORMAT=standard sacct -XDnPT --noconvert -u "$(id -un)" -S "$first" -E "$(date -ud "$last + 1 day" +%F)" -o elapsedraw,alloctres,nodelist,partition,qos,state,start,account) ||
  refuse "Slurm's record of jobs cannot be read just now; try again later"

# shellcheck disable=SC2016 # The program is awk's.
with_rates '
  $2 != "" {
    split("", held)
    for (each = split($2, resources, ","); each; each--) { split(resources[each], pair, "="); held[pair[1]] = pair[2] }
    node = $3; sub(/\[/, "\n", node); split(node, parts, "\n"); sub(/[^0-9].*/, "", parts[2])
    node = sub(/,.*/, "", parts[1]) ? parts[1] : parts[1] parts[2]
    type = type_of($4, node)
    account = $8
    for (each = 9; each <= NF; each++) account = account "|" $each
    if (!count[account]++) accounts[++rows] = account
    hours[account] += held["cpu"] / cpus_per_core * $1 / 3600
    hourly = units_per_hour(type, $5, held["cpu"], megabytes(held["mem"]), held["gres/gpu"], held["node"])
    ran = $1 > 0 || $6 ~ /^(COMPLETED|FAILED|OUT_OF_MEMORY)$/
    if (rated && !type) unrated++
    # What a minimum adds falls on the day that a job began, and on the last part of one that was resized.
    else if (ran && $6 != "RESIZING" && $7 != first "T00:00:00") units[account] += with_minimums(type, hourly, $1 / 60)
    else units[account] += hourly * $1 / 3600
  }
  END {
    printf "%-20s %8s %14s %14s\n", "Account", "Jobs", "Core-hours", "Service units"
    for (row = 1; row <= rows; row++) printf "%-20s %8d %14.2f %14.2f\n", accounts[row], count[accounts[row]], hours[accounts[row]], units[accounts[row]]
    print "\n" first " to " last ", at the rates of today."
    if (unrated) print unrated " of these jobs have no rate yet, and are missing from the service units."
  }' -F '|' -v "first=$first" -v "last=$last" <<<"$jobs"
