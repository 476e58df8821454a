package cluster

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const scriptName = "task.sh"

// script never varies: the log's folder and the command reach it as arguments.
const script = `#!/bin/sh
logs=$1
shift
exec "$@" >>"$logs/shard-$SLURM_ARRAY_TASK_ID.log" 2>&1
`

// Array is a command to run once for each shard, in the present folder, which the
// nodes must share.
type Array struct {
	Tasks   int
	CPUs    int // for each task; 0 leaves it to Slurm
	Command []string
	Folder  string // for the script and the logs
	// Messages takes the job's number, and whatever sbatch has to say.
	Messages io.Writer
}

// ErrTaskFailed means that the array ran, and that not every task ended well.
var ErrTaskFailed = errors.New("a task of the Slurm array failed")

// Run submits the array and waits for it. If ctx ends, it cancels the array.
func (a Array) Run(ctx context.Context) error {
	sbatch, err := exec.LookPath("sbatch")
	if err != nil {
		return errors.New("--slurm needs Slurm's sbatch on the PATH")
	}
	path, err := filepath.Abs(filepath.Join(a.Folder, scriptName))
	if err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(a.Folder, 0o777), os.WriteFile(path, []byte(script), 0o666)); err != nil {
		return err
	}
	args := []string{"--parsable", "--wait", "--requeue", "--job-name=hoverkit", "--output=/dev/null", fmt.Sprintf("--array=0-%d", a.Tasks-1)}
	if a.CPUs > 0 {
		args = append(args, fmt.Sprintf("--cpus-per-task=%d", a.CPUs))
	}
	command := exec.CommandContext(ctx, sbatch, append(append(args, path, filepath.Dir(path)), a.Command...)...)
	var complaints strings.Builder
	command.Stderr = &complaints
	out, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	line, _ := bufio.NewReader(out).ReadString('\n') // empty if the job was refused
	job, _, _ := strings.Cut(strings.TrimSpace(line), ";")
	if job != "" {
		fmt.Fprintf(a.Messages, "waiting for Slurm job %s; its shards and logs are in %s\n", job, a.Folder)
	}
	_, _ = io.Copy(io.Discard, out)
	err = command.Wait()
	fmt.Fprint(a.Messages, complaints.String())
	return outcome(ctx, job, err)
}

func outcome(ctx context.Context, job string, err error) error {
	switch {
	case ctx.Err() != nil && job != "":
		if err := exec.CommandContext(context.WithoutCancel(ctx), "scancel", job).Run(); err != nil {
			return fmt.Errorf("interrupted, but job %s runs on: scancel: %w", job, err)
		}
		return ctx.Err()
	case ctx.Err() != nil || err == nil:
		return ctx.Err()
	case job == "":
		return fmt.Errorf("sbatch did not take the job: %w", err)
	}
	return ErrTaskFailed
}

// Tidy removes the script, the logs and the tasks' outputs, and then the folder if
// nothing else is in it.
func (a Array) Tidy(outputs []string) (err error) {
	for _, path := range append([]string{filepath.Join(a.Folder, scriptName)}, outputs...) {
		err = errors.Join(err, os.Remove(path))
	}
	for task := range a.Tasks {
		err = errors.Join(err, os.RemoveAll(filepath.Join(a.Folder, fmt.Sprintf("shard-%d.log", task))))
	}
	_ = os.Remove(a.Folder)
	return err
}
