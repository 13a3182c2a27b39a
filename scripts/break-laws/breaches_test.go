package main

import (
	"go/parser"
	"go/token"
	"testing"
)

func TestEveryLawHasEditsThatStillFitTheSource(t *testing.T) {
	broken := map[int]bool{}
	for _, b := range breaches {
		broken[b.law] = true
		path, source, err := b.apply("../..")
		if err == nil {
			_, err = parser.ParseFile(token.NewFileSet(), path, source, 0)
		}
		if err != nil {
			t.Errorf("law %d, %s: %v", b.law, b.what, err)
		}
	}
	for law := 1; law <= 8; law++ {
		if !broken[law] {
			t.Errorf("nothing breaks law %d", law)
		}
	}
}
