#!/bin/bash
# up.sh DIR BASE_PORT - a private, loopback-only Slurm (munge, MariaDB, slurmdbd, slurmctld, slurmd). Run as root.
# Then:  . DIR/env.sh     Stop:  down.sh DIR
# Ports: BASE+1 slurmdbd, BASE+2 slurmctld, BASE+10..BASE+59 slurmd. MariaDB and munge use Unix sockets only.
# Options (environment):
#   NODES_FILE  NodeName=/PartitionName= lines replacing the default ones (one node a line; @DIR@ and @Pnn@ = BASE+nn are expanded)
#   EXTRA_CONF  more slurm.conf lines (@DIR@ is expanded); a key given here replaces the default line with that key, and with no value removes it
#   START_NODES the nodes whose slurmd starts now (default "n1 n2 ht1 gpu1"; cloud nodes start on demand)
#   DURABLE_DB  if set, MariaDB syncs its writes to disk as a site's does. That is slower, and matters only to a benchmark
#   SLURM_HOME  a Slurm other than the one that scripts/install-test-tools unpacks; see slurm-home.sh
set -euo pipefail
# shellcheck source=slurm-home.sh
. "$(dirname "$0")/slurm-home.sh"
BIN=${SLURM_HOME:+$SLURM_HOME/bin:}; PATH=$BIN$PATH:/usr/sbin; PLUGINS=${SLURM_HOME:+PluginDir=$SLURM_HOME/lib/slurm}
STEPD=$(command -v "${SLURM_HOME:+$SLURM_HOME/bin/}slurmstepd") ||
  { echo "no Slurm in ${SLURM_HOME:-the system}; run scripts/install-test-tools" >&2; exit 1; }
DIR=$(realpath -m "${1:?usage: up.sh DIR BASE_PORT}"); BASE=${2:?usage: up.sh DIR BASE_PORT}
HOST=$(hostname -s)
# NoInAddrAny makes each daemon bind to the address of the host name, so that has to be loopback.
case $(getent ahostsv4 "$(hostname)" | awk 'NR==1{print $1}') in 127.*) ;; *) echo "$(hostname) is not loopback" >&2; exit 1;; esac
[ ! -e "$DIR/env.sh" ] || { echo "$DIR was used already; give a new directory" >&2; exit 1; }
mkdir -p "$DIR"/{etc,run,log,state,spool,munge,db,tmp,gpu,work}; chmod 755 "$DIR" "$DIR/munge"; chmod 1777 "$DIR/work"
ln -s "$(dirname "$(command -v sacctmgr)")" "$DIR/bin"   # DIR has the layout of ParallelCluster's /opt/slurm
export SLURM_CONF=$DIR/etc/slurm.conf
echo "export SLURM_CONF=$SLURM_CONF LAB=$DIR PATH=$BIN\$PATH" > "$DIR/env.sh"
trap 'echo "up.sh failed; see $DIR/log" >&2; "$(dirname "$0")/down.sh" "$DIR"' ERR
await() { for _ in $(seq 600); do "$@" >/dev/null 2>&1 && return; sleep 0.1; done; echo "timed out: $*" >&2; return 1; }

(umask 077; head -c 128 /dev/urandom > "$DIR/etc/munge.key")
munged --key-file="$DIR/etc/munge.key" --socket="$DIR/munge/sock" --pid-file="$DIR/run/munged.pid" \
  --log-file="$DIR/log/munged.log" --seed-file="$DIR/munge/seed"

# Making Slurm's tables is mostly a wait for the disk.
storage=(--debug-no-sync --innodb-flush-method=nosync --innodb-flush-log-at-trx-commit=0 --innodb-doublewrite=0 --innodb-file-per-table=0 --innodb-log-file-size=16M)
[ -z "${DURABLE_DB:-}" ] || storage=()
mariadb-install-db --no-defaults --datadir="$DIR/db" --tmpdir="$DIR/tmp" --user=root --skip-test-db "${storage[@]}" >"$DIR/log/install-db.log" 2>&1
mariadbd --no-defaults --user=root --datadir="$DIR/db" --tmpdir="$DIR/tmp" --socket="$DIR/run/db.sock" --skip-networking \
  --pid-file="$DIR/run/mariadbd.pid" --innodb-buffer-pool-size=256M --innodb-lock-wait-timeout=900 "${storage[@]}" \
  >"$DIR/log/mariadb.log" 2>&1 </dev/null &
await mariadb --no-defaults -S "$DIR/run/db.sock" -e 'create database if not exists slurm_acct_db'   # 24.11 loses five seconds if it has to make it

(umask 077; cat > "$DIR/etc/slurmdbd.conf") <<E
AuthType=auth/munge
AuthInfo=socket=$DIR/munge/sock
CommunicationParameters=NoInAddrAny
DbdHost=localhost
DbdAddr=127.0.0.1
DbdPort=$((BASE+1))
SlurmUser=root
PidFile=$DIR/run/slurmdbd.pid
LogFile=$DIR/log/slurmdbd.log
StorageType=accounting_storage/mysql
StorageHost=localhost
StorageUser=root
StorageLoc=slurm_acct_db
$PLUGINS
E
echo "export MYSQL_UNIX_PORT=$DIR/run/db.sock" >> "$DIR/env.sh"; export MYSQL_UNIX_PORT=$DIR/run/db.sock

cat > "$DIR/etc/resume.sh" <<E
#!/bin/bash
export SLURM_CONF=$SLURM_CONF PATH=$BIN/usr/sbin:/usr/bin:/sbin:/bin
exec </dev/null >>$DIR/log/resume.log 2>&1   # without open fds 0-2, a 22.05 slurmd started here fails every job
echo "\$(date +%s) resume \$1" >> $DIR/log/power.log
for n in \$(scontrol show hostnames "\$1"); do
  # touch DIR/run/fail.NODE to imitate EC2 refusing the machine
  if [ -e $DIR/run/fail.\$n ]; then scontrol update nodename=\$n state=down reason="\$(cat $DIR/run/fail.\$n)"
  # 22.05 passes on a blocked SIGTERM, and 25.11 kills what is left in this script's process group when it ends.
  else setsid env --default-signal slurmd -d $STEPD -b -N \$n; fi
done
E
cat > "$DIR/etc/suspend.sh" <<E
#!/bin/bash
export SLURM_CONF=$SLURM_CONF PATH=$BIN/usr/sbin:/usr/bin:/sbin:/bin
echo "\$(date +%s) suspend \$1" >> $DIR/log/power.log
for n in \$(scontrol show hostnames "\$1"); do
  p=\$(head -n 1 $DIR/run/slurmd-\$n.pid 2>/dev/null) && grep -qzx "SLURM_CONF=\$SLURM_CONF" /proc/\$p/environ && kill \$p
done
exit 0
E
# slurmctld looks for booted nodes only every 30 s, or when a job's PrologSlurmctld ends. This one ends when they are up.
cat > "$DIR/etc/await-boot.sh" <<E
#!/bin/bash
export SLURM_CONF=$SLURM_CONF PATH=$BIN/usr/bin:/bin
for _ in {1..100}; do sinfo -hN -n "\$SLURM_JOB_NODELIST" -o %t | grep -q '[#~]' || break; sleep 0.3; done
E
chmod +x "$DIR"/etc/*.sh

base_conf() { cat <<E
ClusterName=lab
SlurmctldHost=$HOST(127.0.0.1)
SlurmctldPort=$((BASE+2))
SlurmdPort=$((BASE+9))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$DIR/munge/sock
StateSaveLocation=$DIR/state
SlurmdSpoolDir=$DIR/spool/%n
SlurmctldPidFile=$DIR/run/slurmctld.pid
SlurmdPidFile=$DIR/run/slurmd-%n.pid
SlurmctldLogFile=$DIR/log/slurmctld.log
SlurmdLogFile=$DIR/log/slurmd-%n.log
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=100
GresTypes=gpu
ReturnToService=2
PrivateData=cloud
KillWait=2
SchedulerParameters=sched_interval=2,bf_interval=2,batch_sched_delay=0
SlurmctldParameters=power_save_interval=1
PriorityType=priority/multifactor
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=127.0.0.1
AccountingStoragePort=$((BASE+1))
AccountingStoragePass=$DIR/munge/sock
AccountingStorageEnforce=associations,limits,qos
AccountingStorageTRES=gres/gpu,gres/gpu:a100
ResumeProgram=$DIR/etc/resume.sh
SuspendProgram=$DIR/etc/suspend.sh
ResumeTimeout=40
SuspendTimeout=5
$PLUGINS
E
}
default_nodes() { cat <<'E'
NodeName=n1 Port=@P10@ Sockets=1 CoresPerSocket=64 ThreadsPerCore=1 RealMemory=262144
NodeName=n2 Port=@P11@ Sockets=1 CoresPerSocket=64 ThreadsPerCore=1 RealMemory=262144
NodeName=ht1 Port=@P12@ Sockets=1 CoresPerSocket=8 ThreadsPerCore=2 RealMemory=65536
NodeName=gpu1 Port=@P13@ Sockets=1 CoresPerSocket=28 ThreadsPerCore=1 RealMemory=262144 Gres=gpu:a100:4
NodeName=c1 Port=@P20@ Sockets=1 CoresPerSocket=4 ThreadsPerCore=1 RealMemory=8192 State=CLOUD
NodeName=c2 Port=@P21@ Sockets=1 CoresPerSocket=4 ThreadsPerCore=1 RealMemory=8192 State=CLOUD
NodeName=c3 Port=@P22@ Sockets=1 CoresPerSocket=4 ThreadsPerCore=1 RealMemory=8192 State=CLOUD
NodeName=c4 Port=@P23@ Sockets=1 CoresPerSocket=4 ThreadsPerCore=1 RealMemory=8192 State=CLOUD
PartitionName=main Nodes=n1,n2 Default=YES
PartitionName=ht Nodes=ht1
PartitionName=gpu Nodes=gpu1
PartitionName=cloud Nodes=c[1-4] SuspendTime=15
E
}
extra=${EXTRA_CONF:-}
ports=(); for i in $(seq 10 59); do ports+=(-e "s/@P$i@/$((BASE+i))/g"); done
{ { base_conf; echo "${extra//@DIR@/$DIR}"; } | awk -F= 'NF{if(!($1 in v))k[++n]=$1; v[$1]=$0} END{for(i=1;i<=n;i++)if(v[k[i]]!=k[i]"=")print v[k[i]]}'
  if [ -n "${NODES_FILE:-}" ]; then cat "$NODES_FILE"; else default_nodes; fi |
    sed -e '/^NodeName=/s/$/ NodeHostname=localhost NodeAddr=127.0.0.1/' -e "s#@DIR@#$DIR#g" "${ports[@]}"
} > "$SLURM_CONF"
awk '/^NodeName=/{print substr($1,10)}' "$SLURM_CONF" | while read -r n; do mkdir -p "$DIR/spool/$n"; done
touch "$DIR"/gpu/{0,1,2,3}
echo "NodeName=gpu1 Name=gpu Type=a100 File=$DIR/gpu/[0-3]" > "$DIR/etc/gres.conf"
# Slurm 24.11 can switch cgroups off; 22.05 needs no cgroup.conf when no cgroup plugin is chosen.
[ "$(sinfo -V | grep -oE '[0-9]+' | head -1)" -lt 24 ] || echo CgroupPlugin=disabled > "$DIR/etc/cgroup.conf"

sinfo -V >/dev/null   # fails at once on a bad slurm.conf
slurmdbd
await sacctmgr -n show cluster
sacctmgr -i add cluster "$(sed -n 's/^ClusterName=//p' "$SLURM_CONF")" >/dev/null
slurmctld
await sinfo
for n in ${START_NODES-n1 n2 ht1 gpu1}; do slurmd -d "$STEPD" -N "$n"; done
idle() { [ "$(sinfo -hN -n "$1" -o %t | sort -u)" = idle ]; }
for n in ${START_NODES-n1 n2 ht1 gpu1}; do await idle "$n"; done
echo "up in ${SECONDS}s: . $DIR/env.sh"
