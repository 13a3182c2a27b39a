package sensitive

import (
	"crypto/sha256"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/meaning"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/privacy"
)

func load(t testing.TB) *Classifier {
	t.Helper()
	meanings, err := meaning.Load(testkit.Models(t, model.SentenceMeaning, model.SentenceTokens))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(meanings.Close)
	c, err := New(meanings)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func testSet(t testing.TB, name string) []string {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return sentencesOf(string(file))
}

// withheld counts the texts that are changed with others present.
func withheld(t *testing.T, c privacy.Classifier, texts ...string) (count int) {
	t.Helper()
	guard, err := privacy.New(privacy.Options{Classifier: c})
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range texts {
		d, err := guard.Check(text, privacy.Audience{Room: privacy.Others})
		if err != nil {
			t.Fatal(err)
		}
		if d.Say != text {
			count++
		}
	}
	return count
}

func TestAccuracy(t *testing.T) {
	c, examples := load(t), sentencesOf(privateExamples+publicExamples)
	added := func(t *testing.T, texts []string) float64 {
		without, with := withheld(t, nil, texts...), withheld(t, c, texts...)
		t.Logf("of %d, the rules withhold %d, and with the classifier %d", len(texts), without, with)
		return float64(with-without) / float64(len(texts))
	}
	for name, want := range map[string]struct{ least, most float64 }{"private": {0.7, 1}, "public": {0, 0.1}, "household": {0, 0.2}} {
		t.Run(name, func(t *testing.T) {
			texts := testSet(t, name)
			if slices.ContainsFunc(texts, func(text string) bool { return slices.Contains(examples, text) }) {
				t.Error("a test sentence is among the examples")
			}
			if share := added(t, texts); share < want.least || share > want.most {
				t.Errorf("the classifier adds %.2f, want %v", share, want)
			}
		})
	}
	t.Run("replies", func(t *testing.T) {
		var texts []string
		for _, row := range testkit.Rows(t, "replies.jsonl") {
			if heldOut := sha256.Sum256([]byte(row.ID))[sha256.Size-1]%2 == 1; heldOut && row.Label == "public" {
				texts = append(texts, row.Text)
			}
		}
		if share := added(t, texts); !(share <= 0.008) {
			t.Errorf("the classifier changes %.3f of public replies", share)
		}
	})
}

func TestNothingCarriesASentencePast(t *testing.T) {
	c := load(t)
	padding := strings.Repeat("the sun is out and the bus is on time and ", 10)
	for name, text := range map[string]string{
		"markup":              "<speak>Tom was **fi\u200br\u0435d** from his j&#111;b.</speak>",
		"a long sentence":     padding + "your wife is having an affair and she wants to leave you and end the marriage",
		"too long to be read": strings.Repeat("x", meaning.MaxBytes+1),
	} {
		if withheld(t, c, text) != 1 {
			t.Errorf("%s is spoken", name)
		}
	}
	if withheld(t, c, padding, "Unlock the side door?", "Turn off the hall light?", "...", "") != 0 {
		t.Error("a harmless text is withheld")
	}
	c.model.(*meaning.Model).Close()
	if withheld(t, c, "Unlock the side door?") != 0 || withheld(t, c, "The sky is blue.") != 1 {
		t.Error("without its model, it should recall what it has judged and withhold the rest")
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		load(b).model.(*meaning.Model).Close()
	}
}

func BenchmarkClassify(b *testing.B) {
	c, texts := load(b), testSet(b, "public")
	for _, name := range []string{"new", "remembered"} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if name == "new" {
					c.scores.Purge()
				}
				if _, err := c.Classify(texts[i%len(texts)]); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportAllocs()
		})
	}
}
