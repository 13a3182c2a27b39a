package proxy

import (
	"bufio"
	"errors"
	"io"
)

// readLine returns the next line with its ending. Of one that is too long it returns only the start, and leaves the rest unread.
func readLine(r *bufio.Reader) (line []byte, whole bool, err error) {
	for len(line) <= longestMessage+len("\r\n") {
		part, err := r.ReadSlice('\n')
		if line = append(line, part...); !errors.Is(err, bufio.ErrBufferFull) {
			return line, true, err
		}
	}
	return line, false, nil
}

// copyRest moves what is left of a line without holding it in memory.
func copyRest(w io.Writer, r *bufio.Reader) error {
	for {
		part, err := r.ReadSlice('\n')
		if _, err := w.Write(part); err != nil {
			return err
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}
