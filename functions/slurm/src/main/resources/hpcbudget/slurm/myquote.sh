#!/bin/bash
# Prices a job before it is submitted. It needs no AWS, Java or root.
set -eo pipefail
source login-node/pricing.sh

usage() {
  cat <<'END'
Usage: myquote [-h] [SBATCH OPTIONS] [SCRIPT]

Shows what a job costs in service units if it runs to its time limit. Options override the script's #SBATCH lines,
and what neither states is the partition's default. --cpus N gives the job's CPUs in all. The QOS is normal unless -q names one.

Example: myquote -p gpu --gpus 4 -t 10:00:00
END
}

declare -A job=() long=([p]=partition [t]=time [N]=nodes [n]=ntasks [c]=cpus-per-task [G]=gpus [a]=array [q]=qos)
readonly FLAGS='exclusive|requeue|no-requeue|hold|wait|parsable|contiguous|oversubscribe|overcommit|quiet|verbose|no-kill|spread-job|test-only|use-min-nodes|[HWOsQvk]'
script=''

read_options() {
  local name value
  while [ $# != 0 ]; do
    case $1 in
      -h | --help) usage && exit ;;
      --*=*) name=${1%%=*} name=${name#--} value=${1#*=} ;;
      --?*) name=${1#--} value='' ;;
      -?*) name=${1:1:1} value=${1:2} ;;
      *) script=${script:-$1} && return ;;
    esac
    if [[ $1 != *=* && -z $value && ! $name =~ ^($FLAGS)$ ]]; then
      [ $# -ge 2 ] || refuse "$1 needs a value"
      shift && value=$1
    fi
    job[${long[$name]:-$name}]=${value:-yes}
    shift
  done
}

read_options "$@"
if [ -n "$script" ]; then
  if [ ! -f "$script" ] || [ ! -r "$script" ]; then refuse "$script cannot be read; name an sbatch script, or give options"; fi
  # As in sbatch, only the lines before the first command count.
  while read -r line; do
    mapfile -t words < <(xargs -rn1 printf '%s\n' <<<"$line" 2>/dev/null)
    read_options "${words[@]}"
  done < <(sed -n 's/\r$//; /^[[:space:]]*[^#[:space:]]/q; s/[[:space:]]#.*//; s/^#SBATCH//p' "$script")
  read_options "$@"
fi

# shellcheck disable=SC2016 # The program is awk's.
for name in "${!job[@]}"; do echo "$name=${job[$name]}"; done | with_rates '
  function refuse(why) { print "myquote: " why >"/dev/stderr"; exit 2 }
  function checked(name, pattern, form) {
    if (job[name] != "" && job[name] !~ "^(" pattern ")$") refuse("--" name " " job[name] " will not do; write " form)
    return job[name]
  }
  function count(name) { return checked(name, "[1-9][0-9]*" (name == "nodes" ? "(-[0-9]+)?" : ""), "a whole number") + 0 }
  function size(name) { return megabytes(checked(name, "[0-9]+[KMGTkmgt]?", "a size such as 16G")) }
  function gpu_count(text) { sub(/.*:/, "", text); return text ~ /^[A-Za-z]/ ? 1 : text + 0 }
  function gpus_in(list, only, items, each, all) {
    for (each = split(list, items, ","); each; each--) if (items[each] ~ only) all += gpu_count(items[each])
    return all + 0
  }
  # Slurm reads M, M:S and H:M:S; and after days, H, H:M and H:M:S. It rounds up to a minute.
  function minutes(text, part, parts) {
    parts = split(text, part, /[-:]/)
    return up(text ~ /-/ ? part[1] * 1440 + part[2] * 60 + part[3] + part[4] / 60 : parts == 3 ? part[1] * 60 + part[2] + part[3] / 60 : part[1] + part[2] / 60)
  }
  { job[substr($0, 1, index($0, "=") - 1)] = substr($0, index($0, "=") + 1) }
  END {
    where = job["partition"] != "" ? job["partition"] : default_partition
    if (usual[where, "cpus"] == "") refuse((where == "" ? "there is no default partition" : "there is no partition " where) "; give -p and one of " partitions)
    type = type_of(where, usual[where, "node"])
    if (rated && !type) refuse("partition " where " has no rate yet; ask your administrator")
    time = job["time"] != "" ? minutes(checked("time", "([0-9]+-)?[0-9]+(:[0-9]+)?(:[0-9]+)?", "D-HH:MM:SS")) : usual[where, "seconds"] / 60
    if (!time) refuse("the job has no time limit, so it has no price; give -t D-HH:MM:SS")

    nodes = count("nodes")
    if (!nodes && count("ntasks") && count("ntasks-per-node")) nodes = up(count("ntasks") / count("ntasks-per-node"))
    tasks = count("ntasks") ? count("ntasks") : larger(1, count("ntasks-per-node")) * larger(1, nodes)
    cpus = count("cpus") ? count("cpus") : tasks * larger(1, count("cpus-per-task"))
    if (!nodes) nodes = up(cpus / usual[where, "cpus"])
    gpus = larger(gpus_in(job["gpus"], "."), larger(tasks * gpus_in(job["gpus-per-task"], "."), nodes * larger(gpus_in(job["gpus-per-node"], "."), gpus_in(job["gres"], "^gpu(:|$)"))))
    if (!count("cpus") && !count("cpus-per-task")) cpus = larger(cpus, gpus * (count("cpus-per-gpu") ? count("cpus-per-gpu") : usual[where, "cpus-per-gpu"]))
    if (job["exclusive"] == "yes" || usual[where, "exclusive"] + 0) {
      cpus = larger(cpus, nodes * usual[where, "cpus"])
      gpus = larger(gpus, nodes * rate[type, "gpus"])
    }

    if (job["mem"] != "") memory = nodes * (size("mem") ? size("mem") : usual[where, "memory"])
    else memory = cpus * size("mem-per-cpu") + gpus * size("mem-per-gpu")
    if (!memory) memory = gpus * usual[where, "mem-per-gpu"]
    if (!memory) memory = cpus * usual[where, "mem-per-cpu"] + nodes * usual[where, "mem-per-node"]

    hourly = units_per_hour(type, job["qos"] != "" ? job["qos"] : "normal", cpus, memory, gpus, nodes)
    units = with_minimums(type, hourly, time)
    printf "%.2f service units%s\n", units, job["array"] != "" ? ", for each task of the array" : ""
    printf "Partition %s, nodes %d, CPUs %d, memory %d MB, GPUs %d: %.2f units an hour for %d minutes.\n", where, nodes, cpus, memory, gpus, hourly, time
    if (units > hourly * time / 60) print "The minimum charge for a job applies."
    print "mybalance shows the balance and the limits that the job must fit."
  }'
