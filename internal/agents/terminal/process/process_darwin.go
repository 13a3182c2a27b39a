package process

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// From sys/proc.h.
const (
	stateStopped = 4
	stateZombie  = 5
)

func inspect(pid int) (process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return process{}, err
	}
	if pid <= 0 || int(info.Proc.P_pid) != pid || info.Proc.P_stat == stateZombie {
		return process{}, unix.ESRCH
	}
	p := process{
		name:    unix.ByteSliceToString(info.Proc.P_comm[:]),
		start:   fmt.Sprintf("%d.%06d", info.Proc.P_starttime.Sec, info.Proc.P_starttime.Usec),
		stopped: info.Proc.P_stat == stateStopped,
		parent:  int(info.Eproc.Ppid), group: int(info.Eproc.Pgid), foreground: int(info.Eproc.Tpgid),
	}
	device := fmt.Sprintf("/dev/ttys%03d", info.Eproc.Tdev&0xffffff)
	var file unix.Stat_t
	if unix.Stat(device, &file) == nil && file.Rdev == info.Eproc.Tdev {
		p.device = device
	}
	return p, nil
}

func peerPID(socket int) (int, error) {
	return unix.GetsockoptInt(socket, unix.SOL_LOCAL, unix.LOCAL_PEERPID)
}
