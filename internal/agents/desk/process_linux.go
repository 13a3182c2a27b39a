package desk

import (
	"os"
	"strconv"
	"strings"
)

func inspect(pid int) (info processInfo, ok bool) {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat") // what cannot be read has no fields
	line := string(stat)
	open, end := strings.IndexByte(line, '('), strings.LastIndexByte(line, ')')
	fields := strings.Fields(line[end+1:])
	if open < 0 || len(fields) < 20 {
		return info, false
	}
	parent, err := strconv.Atoi(fields[1])
	return processInfo{process{pid, fields[19]}, parent, line[open+1 : end]}, err == nil
}
