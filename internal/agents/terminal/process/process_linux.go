package process

import (
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

const pseudoTerminalMajor = 136

func inspect(pid int) (process, error) {
	raw, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	if err != nil {
		return process{}, err
	}
	// The name is in brackets, and may hold brackets and spaces itself.
	_, stat, _ := strings.Cut(string(raw), "(")
	end := strings.LastIndexByte(stat, ')')
	fields := strings.Fields(stat[end+1:])
	if end < 0 || len(fields) < 20 || fields[0] == "Z" || fields[0] == "X" {
		return process{}, unix.ESRCH
	}
	number := func(field int) int {
		n, _ := strconv.Atoi(fields[field])
		return n
	}
	p := process{
		name: stat[:end], start: fields[19], stopped: strings.EqualFold(fields[0], "T"),
		parent: number(1), group: number(2), foreground: number(5),
	}
	if device, _ := strconv.ParseUint(fields[4], 10, 32); unix.Major(device) == pseudoTerminalMajor {
		p.device = "/dev/pts/" + strconv.Itoa(int(unix.Minor(device)))
	}
	return p, nil
}

func peerPID(socket int) (int, error) {
	peer, err := unix.GetsockoptUcred(socket, unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil {
		return 0, err
	}
	return int(peer.Pid), nil
}
