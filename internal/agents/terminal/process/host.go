package process

// HostOf finds the host of a caller: the process that it claims, if that is the caller or an ancestor of it,
// and otherwise its nearest ancestor that is no shell. So a process can speak only for a host that it runs under.
// It is 0 if the system does not tell.
func HostOf(caller, claimed int) (pid int, start string) {
	ancestor(caller, func(id int, p process) bool {
		if id == claimed || pid == 0 && id != caller && !p.runsCommands() {
			pid, start = id, p.start
		}
		return id == claimed
	})
	return pid, start
}
