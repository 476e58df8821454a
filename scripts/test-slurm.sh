#!/usr/bin/env bash
# Runs a sweep on a real one-node Slurm, on loopback, while a task is killed and
# requeued, and demands the bytes of the same sweep run here. Needs root.
set -euo pipefail
hoverkit=$(realpath "$1")
home=$(mktemp -d)
chmod 755 "$home"
cd "$home"
mkdir state spool

daemons=()
stop() {
  status=$?
  [[ $status -eq 0 ]] || tail -n 20 "$home"/*.log
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$home"
}
trap stop EXIT

# Waits up to a minute for a command to succeed.
await() {
  for _ in $(seq 600); do
    "$@" && return
    sleep 0.1
  done
  echo "gave up waiting for: $*" >&2
  return 1
}

export SLURM_CONF=$home/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$home/munge.socket,cred_expire=5
SlurmUser=root
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node Default=YES
CONF
(umask 077 && head -c 128 /dev/urandom >munge.key)
munged --foreground --force --key-file=munge.key --socket="$home/munge.socket" \
  --pid-file=munged.pid --seed-file=munge.seed >munged.log 2>&1 &
daemons+=($!)
await test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D -N node >slurmd.log 2>&1 &
daemons+=($!)
idle() { [[ $(sinfo -h -o %t 2>/dev/null) == idle ]]; }
await idle

# Names that a shell, or sbatch's own patterns, would mangle.
# shellcheck disable=SC2016
awkward='it'\''s $(touch injected) %j'
mkdir "$awkward"
cat >"$awkward/drop.yaml" <<'SCENE'
duration: 20
bodies: [{name: ground, shape: {plane: [0, 1, 0]}}]
crafts: [{name: bike, position: [0, 3, 0]}]
expect: [{value: bike.altitude, at: 20, near: 1.2, within: 0.01}]
SCENE
# shellcheck disable=SC2016
sweep=("$hoverkit" sweep "$awkward/drop.yaml" --vary crafts.bike.drive.damping=4:12:900 --vary 'description=a `touch injected`;')

"${sweep[@]}" --slurm 3 --out "$awkward/cluster.csv" --report cluster.html &
submitter=$!
shards=$awkward/cluster.csv.shards
under_way() { [[ -f $shards/shard-0.csv.partial && $(wc -l <"$shards/shard-0.csv.partial") -gt 3 ]]; }
await under_way
task=$(squeue -h -r -o %i | grep '_0$')
ln "$shards/shard-0.log" first-task.log # the sweep removes its logs when it succeeds

# Frozen, the task cannot finish first, or leave tidily.
process=$(scontrol listpids "$(squeue -h -j "$task" -o %A)" | awk 'NR > 1 {print $1}')
for pid in $process; do [[ $(readlink "/proc/$pid/exe") != "$hoverkit" ]] || victim=$pid; done
kill -STOP "$victim"
scontrol requeue "$task"
kill -KILL "$victim" 2>/dev/null || true
wait "$submitter"

"${sweep[@]}" --out here.csv
cmp here.csv "$awkward/cluster.csv"
grep -q '<svg' cluster.html
grep resuming first-task.log
test ! -e injected
test ! -e "$shards"
echo "Slurm gave the same bytes after a kill and a requeue"
