package matter

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

type labelled struct {
	question, answer, document string
	page                       int
}

func questions(t testing.TB) (all []labelled) {
	documents := corpus(t)
	for _, row := range rows(t, "questions.txt") {
		question, answer, _ := strings.Cut(row, " |")
		q, places := labelled{question: question, answer: strings.TrimSpace(answer)}, 0
		for name, pages := range documents {
			for i, page := range pages {
				if q.answer != "" && strings.Contains(page, q.answer) {
					q.document, q.page, places = name, i+1, places+1
				}
			}
		}
		if q.answer != "" && places != 1 {
			t.Fatalf("%q is on %d pages", q.answer, places)
		}
		all = append(all, q)
	}
	return all
}

type tally struct{ asked, first, firstThree, quoted, doubted, unanswerable, silent, misled int }

func measure(t testing.TB, x *Index, half int) (n tally) {
	for i, q := range questions(t) {
		if i%2 != half {
			continue
		}
		hits := x.Search(q.question, 3)
		if q.answer == "" {
			n.unanswerable, n.silent = n.unanswerable+1, n.silent+1-min(len(hits), 1)
			if len(hits) > 0 && !hits[0].Doubtful {
				n.misled++
			}
			continue
		}
		if n.asked++; len(hits) > 0 && hits[0].Doubtful {
			n.doubted++
		}
		rank := slices.IndexFunc(hits, func(h Hit) bool { return h.Document == q.document && h.Page == q.page })
		if rank >= 0 {
			n.firstThree++
		}
		if rank == 0 {
			if n.first++; strings.Contains(hits[0].Quote, q.answer) {
				n.quoted++
			}
		}
	}
	return n
}

func TestRewordedQuestionsFindTheirPage(t *testing.T) {
	folder, pages := t.TempDir(), 0
	for name, text := range corpus(t) {
		write(t, folder, name, text...)
		pages += len(text)
	}
	x := indexed(t, folder, miniLM(t))
	if off := x.Off(); pages < 170 || off != nil {
		t.Fatalf("%d pages; %q", pages, off)
	}
	for half, name := range []string{"tuning", "held out"} {
		n := measure(t, x, half)
		t.Logf("%d pages, %s: %+v", pages, name, n)
		if n.firstThree*100 < n.asked*85 || n.silent == 0 || n.misled*2 > n.unanswerable { // a floor under what is measured; the aim is 90
			t.Errorf("%s: too few are right", name)
		}
	}
	x.embedder = noModel(t)
	t.Logf("by words alone, held out: %+v", measure(t, x, 1))
}

// BenchmarkSearch includes embedding the question. Each page is filled up to 400 words, as a printed one is, with others' text.
func BenchmarkSearch(b *testing.B) {
	var texts []string
	for _, pages := range corpus(b) {
		texts = append(texts, pages...)
	}
	slices.Sort(texts)
	asked, embedder := questions(b), miniLM(b)
	for _, size := range []int{170, 1700} {
		folder := b.TempDir()
		for file := range size / 10 {
			pages := make([]string, 10)
			for i := range pages {
				for next := file*10 + i; len(strings.Fields(pages[i])) < 400; next += 7 + file {
					pages[i] += texts[next%len(texts)] + "\n"
				}
			}
			write(b, folder, fmt.Sprint(file, ".txt"), pages...)
		}
		x := indexed(b, folder, embedder)
		if off := x.Off(); off != nil {
			b.Fatal(off)
		}
		b.Run(fmt.Sprint(size, "pages"), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				x.Search(asked[i%len(asked)].question, pagesGiven)
			}
		})
	}
}
