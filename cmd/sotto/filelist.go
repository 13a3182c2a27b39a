package main

import (
	"errors"

	"github.com/alecthomas/kong"
)

// A fileList is a flag that takes every file up to the next flag, as a shell pattern gives them.
type fileList []string

func (f *fileList) Decode(ctx *kong.DecodeContext) error {
	before := len(*f)
	for next := ctx.Scan.Peek(); next.IsValue(); next = ctx.Scan.Peek() {
		*f = append(*f, ctx.Scan.Pop().String())
	}
	if len(*f) == before {
		return errors.New("expected a file")
	}
	return nil
}
