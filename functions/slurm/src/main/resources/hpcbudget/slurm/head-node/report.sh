# shellcheck shell=bash
# Prints Slurm's state, and its record of jobs.

# Starts the command that gives a section. They run side by side, because each mostly waits for Slurm.
section() {
  local name=$1
  shift
  into "$work/section.$name" "$@" 2>"$work/complaint.$name" </dev/null 9>&- &
  sections+=("$name $!")
}

# Prints each after its length, so that nothing in it can pass for the start of a section.
print_sections() {
  local each name failure=''
  for each in "${sections[@]}"; do
    name=${each% *}
    wait "${each#* }" || failure=${failure:-"could not read $name (status $?): $(head -c 500 "$work/complaint.$name")"}
    echo "$name $(stat -c %s "$work/section.$name")"
    cat "$work/section.$name"
  done
  [ -z "$failure" ] || fail "$failure"
}

config_value() {
  local key equals value
  while read -r key equals value; do
    if [ "$key $equals" = "$1 =" ]; then echo "$value"; fi
  done <"$work/config"
}

# On a busy cluster this can take too long. That must not stop the rest from being read.
recent_use() {
  timeout 20 sacct -aXnP -S now-30days -E now -o user,account,qos 2>/dev/null </dev/null | sort -u >"$work/recent" || return 0
  section recent-use cat "$work/recent"
}

# The last lines that match, from the end of one of ParallelCluster's logs, which lie beside its resume events.
latest() {
  local log=${RESUME_EVENTS%/*}/$1
  [ ! -r "$log" ] || tail -c 5000000 "$log" | { grep -aE "$2" || true; } | tail -n 500
}

create_fleet_lines() {
  local log
  for log in slurm_resume.log clustermgtd; do
    env -u TZ date '+zone %z'
    latest $log 'with create_fleet API|Error in CreateFleet request' | cut -c -500
  done
}

# No command of Slurm's lists them, so they are read from the files beside slurm.conf.
node_sets() {
  [ "$(config_value SuspendExcNodes)" != '(null)' ] || return 0
  grep -Rhis --include='*.conf' '^[[:space:]]*NodeSet=' "$(dirname "$(config_value SLURM_CONF)")" || true
}

# Slurm takes any text as a name. Those with the character between fields are listed, so that their rows can still be read.
odd_names() {
  grep -ahF '|' <(slurm sacctmgr -nP show account format=account) <(slurm sacctmgr -nP show user format=user) \
    <(slurm sacctmgr -nP show qos format=name) || true
}

# Prints a file of Slurm's configuration and those that it includes, without comments.
configuration() {
  local word file
  if [ "$2" -ge 10 ] || [ ! -f "$1" ]; then return 0; fi
  sed 's/#.*//' "$1" | while read -r word file || [ -n "$word" ]; do
    if [ "${word,,}" != include ]; then
      echo "$word $file"
      continue
    fi
    file=${file//%c/$cluster}
    [[ $file == /* ]] || file=$(dirname "$SLURM_CONF")/$file
    { compgen -G "$file" || true; } | while read -r file; do configuration "$file" $(($2 + 1)); done
  done
}

# slurmctld does not start if its files name a QOS that does not exist, whatever scontrol has changed since it read them.
configured_qos() {
  configuration "$SLURM_CONF" 0 | tr -d '"' | tr '[:upper:]' '[:lower:]' | { grep -aoE 'qos *= *[^[:space:]\\]+' || true; } | sed 's/^qos *= *//' | tr , '\n' | sort -u
}

# Users against whom nothing is counted are left out, because a site can have many thousands.
counters() { slurm sshare -anP -o account,user,grptresraw | sed '/^[^|]*|[^|][^|]*|cpu=0,/d'; }

own_state() {
  echo "command $state/head-node"
  echo "generation $(generation)"
  [ ! -e "$state/paused" ] || echo paused
  [ "$ceiling" = $PLAIN_CEILING ] || echo "ceiling $ceiling"
  sed 's/^/qos-of-others /' "$work/others-qos"
  local key
  for key in "${!originals[@]}"; do echo "original $key ${originals[$key]}"; done
  [ ! -f "$state/published" ] || echo "published $(cat "$state/published")"
  ! has_quota_hook || echo quota-hook
  for key in "${!quotas[@]}"; do echo "quota $key ${quotas[$key]}"; done
}

report() {
  look_at_other_clusters
  echo "$PROTOCOL"
  section state own_state
  section errors head -c 2000 "$work/errors"
  section config cat "$work/config"
  section associations slurm sacctmgr -nP show assoc "cluster=$cluster" format=account,parentname,user,grptres,grptresmins,qos,defaultqos
  section odd-names odd_names
  section configured-qos configured_qos
  section own-qos slurm sacctmgr -nP show assoc "cluster=$cluster" user= WOPLimits format=account,qos,defaultqos
  section walls slurm sacctmgr -nP show assoc "cluster=$cluster" WOPLimits format=account,user,maxwall
  section qos-walls slurm sacctmgr -nP show qos format=name,maxwall
  section qos slurm sacctmgr -nP show qos format=name,grptres,grptresmins,limitfactor,priority,flags,preempt,preemptmode,maxtrespa,usagefactor,description
  [ "$(config_value PriorityType)" != priority/multifactor ] || section counters counters
  section queue slurm squeue -ah -O 'JobID:|,SubmitTime:|,Account:|,UserName:|,QOS:|,State:|,EligibleTime:|,StartTime:|,TimeLeft:|,tres-alloc:|,Partition:|,JobArrayID:|,OverSubscribe:|,Reason:'
  section comments slurm squeue -ah -O 'JobID:|,admin_comment:'
  section partitions slurm scontrol -a -o show partition
  section nodes slurm scontrol -a -o show node
  section node-sets node_sets
  section ceiling slurm scontrol -o show assoc_mgr flags=qos "qos=$ceiling"
  [ ! -f "$RESUME_EVENTS" ] || section resume-events tail -c 1000000 "$RESUME_EVENTS"
  section clustermgtd-events latest clustermgtd.events node-launch-failure-count
  section create-fleet create_fleet_lines
  [[ $(config_value AccountingStorageEnforce) == *limits* ]] || recent_use
  print_sections
}

report_errors() {
  echo "$PROTOCOL"
  section errors head -c 2000 "$work/errors"
  print_sections
}

# -D keeps the earlier runs of requeued jobs. Names are left out, because sacct prints their line breaks as they are.
read_jobs() {
  local from=uts$1 to=now
  [ "$2" = now ] || to=uts$2
  into "$work/jobs" timeout "$3" sacct -aXDP --noconvert -M "$cluster" -S "$from" -E "$to" \
    -o cluster,jobidraw,jobid,account,user,partition,qos,state,submit,start,end,elapsedraw,alloctres,nodelist \
    2>"$work/errors" </dev/null || fail "could not read jobs (status $?): $(head -c 500 "$work/errors")"
  # Before Slurm 23.11, sacct can fail and still exit 0.
  [[ $(<"$work/errors") != *error* ]] || fail "could not read jobs: $(head -c 500 "$work/errors")"
}

jobs_section() {
  if [ "$(wc -l <"$work/jobs")" -gt "$1" ]; then section too-many-jobs true; else section jobs cat "$work/jobs"; fi
}

report_jobs() {
  read_jobs "$1" "$2" $JOBS_SECONDS
  echo "$PROTOCOL"
  section odd-names odd_names
  jobs_section "$3"
  print_sections
}

# For after a report, so that no job is older than Slurm's counters. Jobs that are slow or fail are left to a request of their own.
append_jobs() {
  (read_jobs "$1" now 20) 2>/dev/null || return 0
  sections=()
  jobs_section "$2"
  print_sections
}

# ParallelCluster tells Slurm no instance ids before 3.13, but logs which instance it gave to each node. The line is
# matched from its start, because others in the log quote text that users give to their jobs.
launched() {
  local log line='^[0-9 :,-]+\[slurm_plugin\.instance_manager:\w+\] - INFO - Nodes are now configured with instances'
  for log in "${RESUME_EVENTS%/*}"/{slurm_resume.log,clustermgtd}; do
    [ ! -r "$log" ] || tail -c 50000000 "$log" | { grep -aE "$line" || true; } |
      { grep -aoE "'[A-Za-z0-9_.-]+', EC2Instance\(id='i-[0-9a-f]+'" || true; } | tail -n 50000 | cut -d "'" -f 2,4 | tr "'" '|'
  done
}

# Slurm has kept instance records since 23.11. It lists one only if the instance started after the given time.
report_instances() {
  local version
  version=$(config_value SLURM_VERSION)
  echo "$PROTOCOL"
  section nodes slurm scontrol -a -o show node
  section launched launched
  [[ $version =~ ^(1[0-9]|2[0-2]|23\.02)\. ]] || section instances slurm sacctmgr -nP show instance "clusters=$cluster" "start=uts$1" format=nodename,instanceid,start,end,instancetype
  print_sections
}
