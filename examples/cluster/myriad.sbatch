#!/usr/bin/env bash
# Runs a scene under Slurm for as many turns as it takes. Before each time limit, the run writes a checkpoint and
# the job queues itself again:
#
#   sbatch --ntasks=8 --time=04:00:00 myriad.sbatch scene.toml out/big [OPTIONS OF myriad run]
#
# The signal must come early enough for a step, the checkpoint and the frames that are yet to be written.
#SBATCH --signal=B:USR1@600
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --job-name=myriad
#SBATCH --gpus-per-task=1
#SBATCH --cpus-per-task=8
set -uo pipefail

fail() {
  echo "myriad.sbatch: $2" >&2
  exit "$1"
}

(($# >= 2)) || fail 2 "usage: sbatch myriad.sbatch SCENE FOLDER [OPTIONS OF myriad run]"
[[ -n ${SLURM_JOB_ID-} ]] || fail 2 "this is a job script; submit it with sbatch"
scene=$1 folder=$2
shift 2
for option in "$@"; do
  case $option in
    --overwrite) fail 2 "--overwrite would discard the run at every turn; remove $folder or choose another" ;;
    --no-checkpoints) fail 2 "--no-checkpoints would leave the next turn nothing to resume" ;;
    --out | --out=*) fail 2 "the output folder is the second argument; leave out --out" ;;
  esac
done

# reported KEY: prints that value of the folder's report, which only a run that has ended leaves.
reported() { sed -n "s/^  \"$1\": \"\{0,1\}\([^\",]*\).*/\1/p" "$folder/report.json" 2>/dev/null; }

resume=()
if [[ -e $folder/checkpoint.myriad || -e $folder/checkpoint.fallback.myriad ]]; then resume=(--resume); fi
steps_before=$(reported steps)

is_time_up=false step=
trap 'is_time_up=true; [[ -z $step ]] || kill -USR1 "$step"' USR1
# In the background, because the shell takes no signal while it waits for a command.
srun --mpi=pmix --kill-on-bad-exit "${MYRIAD:-myriad}" run "$scene" --out "$folder" "${resume[@]}" "$@" &
step=$!
if $is_time_up; then kill -USR1 "$step"; fi # The warning came while the step was starting.
while kill -0 "$step" 2>/dev/null; do wait "$step"; done
wait "$step"
status=$?

if ! $is_time_up || ((status == 0)); then exit "$status"; fi
# The status of srun may be that of a rank which it killed after another had left, so the report decides.
[[ $(reported status) == stopped ]] || fail "$status" "the run failed as time ran out, and is not queued again"
(($(reported steps) > ${steps_before:-0})) ||
  fail 1 "the run took no step in this turn, and is not queued again; ask for more time"
echo "myriad.sbatch: stopped at step $(reported steps); queueing job $SLURM_JOB_ID again" >&2
scontrol requeue "$SLURM_JOB_ID" || fail 1 "Slurm refused to queue the job again; submit it anew to go on"
