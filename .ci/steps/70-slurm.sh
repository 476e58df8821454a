scripts/need-packages.sh slurmctld slurmd slurm-client munge
make build
scripts/test-slurm.sh bin/hoverkit
