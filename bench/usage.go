package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// tick is USER_HZ, the unit of times in /proc.
const tick = 10 * time.Millisecond

// proc reads a process's file. One that has just ended reads as empty.
func proc(pid, file string) string {
	text, _ := os.ReadFile("/proc/" + pid + "/" + file)
	return string(text)
}

// family lists the process, then the children of its main thread: PostgreSQL's backends.
func (p *process) family() []string {
	pid := strconv.Itoa(p.cmd.Process.Pid)
	return append([]string{pid}, strings.Fields(proc(pid, "task/"+pid+"/children"))...)
}

// cpu adds up the user and system time of processes and their children, living or not.
func cpu(all ...*process) (total time.Duration) {
	for _, p := range all {
		for _, pid := range p.family() {
			stat := proc(pid, "stat")
			fields := strings.Fields(stat[strings.LastIndex(stat, ")")+1:])
			if len(fields) < 15 {
				continue
			}
			for _, field := range fields[11:15] { // utime, stime, cutime, cstime
				ticks, _ := strconv.Atoi(field)
				total += time.Duration(ticks) * tick
			}
		}
	}
	return total
}

// mib reads one of the sizes that /proc gives in kB.
func mib(pid, file, key string) float64 {
	_, rest, _ := strings.Cut(proc(pid, file), "\n"+key+":")
	var kib float64
	_, _ = fmt.Sscan(rest, &kib)
	return kib / 1024
}

// resident is the memory in use now, in MiB.
func (p *process) resident() float64 { return mib(p.family()[0], "status", "VmRSS") }

// peak adds up the highest resident memory of processes, in MiB. A family's
// members share their buffers, so it counts by its present proportional size.
func peak(all ...*process) (total float64) {
	for _, p := range all {
		family := p.family()
		if len(family) == 1 {
			total += mib(family[0], "status", "VmHWM")
			continue
		}
		for _, pid := range family {
			total += mib(pid, "smaps_rollup", "Pss")
		}
	}
	return total
}
