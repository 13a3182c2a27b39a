package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/meaning"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/tools/matter" //nolint:depguard // times the index, and makes no tool of it
)

func benchMatter(results *table) error {
	meanings, sentences := meaning.Share(library()), generatedReplies()
	defer meanings.Close()
	for _, pages := range []int{10, 300} {
		folder, kept := machine.TempDir(), must(store.Open(ctx, home.At(machine.TempDir())))
		defer func() { _ = kept.Close() }()
		var text strings.Builder
		for page := range pages - 1 {
			text.WriteString(strings.Join(sentences[3*page:][:3], " ") + "\f")
		}
		text.WriteString("The landlord returns the deposit within thirty days of the end of the lease.")
		check(os.WriteFile(filepath.Join(folder, "papers.txt"), []byte(text.String()), 0o600))
		index := matter.NewIndex(folder, kept, meanings)
		if index.Refresh(ctx); len(index.Off()) > 0 {
			results.note("%s", strings.Join(index.Off(), " "))
		}
		results.time(fmt.Sprintf("A search of the matter, %d short pages", pages), 5, func() error {
			if hits := index.Search("when do I get my deposit back", 3); len(hits) == 0 || hits[0].Page != pages {
				return errors.New("the search missed its page")
			}
			return nil
		})
	}
	return nil
}
