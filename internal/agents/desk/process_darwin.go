package desk

import (
	"strconv"

	"golang.org/x/sys/unix"
)

func inspect(pid int) (info processInfo, ok bool) {
	p, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil || pid == 0 {
		return info, false
	}
	start := strconv.FormatInt(p.Proc.P_starttime.Nano(), 10)
	return processInfo{process{pid, start}, int(p.Eproc.Ppid), unix.ByteSliceToString(p.Proc.P_comm[:])}, true
}
