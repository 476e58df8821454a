package meter

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"
)

// CPUTime is what all the process's threads have used, so other programs on the
// machine disturb it far less than they do the clock.
func CPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// Memory is the process's resident bytes. Getrusage will not do for the peak,
// since it starts from the parent's.
func Memory() (peak, now int64) {
	return kilobytes("VmHWM") << 10, kilobytes("VmRSS") << 10
}

func kilobytes(key string) (count int64) {
	_, _ = fmt.Sscan(procField("/proc/self/status", key), &count) // 0 stands for unknown
	return count
}

// ProcessorName is empty where it is unknown.
func ProcessorName() string { return procField("/proc/cpuinfo", "model name") }

func procField(path, key string) string {
	text, _ := os.ReadFile(path) // "" stands for unknown
	for line := range strings.Lines(string(text)) {
		if name, value, _ := strings.Cut(line, ":"); strings.TrimSpace(name) == key {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
