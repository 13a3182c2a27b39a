package approval_test

import (
	"crypto/sha256"
	"os"
	"strings"
	"testing"

	"github.com/sotto/sotto/approval"
	"github.com/sotto/sotto/internal/testkit"
)

func TestClassifyAnswer(t *testing.T) {
	for want, texts := range map[approval.Answer]string{
		approval.Yes: `YES | yes please | okay, do it | no problem | sure, why not | that’s all correct, cheers | uh-huh
			| I'm fine with that | yes I'm good | looks corrrect | go ahead right now | please | yes, I can't wait
			| that is exactly what we wanted | yes, that sounds dreamy | yes, the date is correct | yes, get the tickets | I do
			| sounds like a good plan | that's right, now book it | that is the right date`,
		approval.No: `no | No! | I can't confirm | I won't do it | don't | okay, don't | stop | enough | cancel that | never mind
			| that isn't right | yes, wait, no | no, yes | absolutely not | of course not | I do not approve | no, make it sixty
			| nooo | yes, cancel | okay but stop | no? | I cannot agree`,
		approval.Unclear: `| ... | maybe | I'm not sure | no idea | yes? | yes if it's cheap | yes, but not the garage | yes, tomorrow
			| yes to Pat | yes 60 | yes, make it two | okay is that right | are you sure | can you confirm | yes what is it
			| I'm good, thanks | that's okay | thanks | okay that's all | I'll do it | yes, lock it | yeah right | yes 👎
			| yes и нет | yes, after dinner | make sure it is right | do I approve | yes not today | good morning
			| yes, I guess | right now | correct the details | okay that is too much | yes, send 100 | yes, send it to me
			| yes, a million | yes, let me confirm | yes, I need to think about it | that would have been great | could be right
			| yes I want the details | yes, on | yes, both | yes, that is right, Pat | yes, that is for Pat | yes, it should be blue
			| yeah I fed the dog | okay that is costly | yes, that is a mistake | yes, that will be 60 | yes, the kitchen
			| book the Hilton | please play the remix | okay, book it in Paris | perfect, but earlier | correct, for Pat | yes, Grant
			| yes, for Pat, go ahead | yes, lock it, go ahead | okay, blue is good | yes. Is that right
			| great, that's all for now | perfect, I'm good | yes, secure it | yes, clear it
			| yes, tomorow | yes, insted | yes, cancle | okay, I think | I think so | yes, pay the plumber | yes, 100 percent
			| yes, give it a minute | give it a rest | yes, that is right, 60`,
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if got := approval.ClassifyAnswer(text); got != want {
				t.Errorf("%q is %v, want %v", strings.TrimSpace(text), got, want)
			}
		}
	}
}

func TestEverydayYeses(t *testing.T) {
	file, err := os.ReadFile("testdata/yeses.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range strings.Split(strings.TrimSpace(string(file)), "\n")[1:] {
		if got := approval.ClassifyAnswer(text); got != approval.Yes {
			t.Errorf("%q is %v", text, got)
		}
	}
}

func TestExpectedAnswersAreClear(t *testing.T) {
	for _, text := range approval.ExpectedAnswers() {
		if approval.ClassifyAnswer(text) == approval.Unclear {
			t.Errorf("%q is unclear", text)
		}
	}
}

// isHeldOut picks the quarter of the rows that was never read while the vocabulary was written.
func isHeldOut(row testkit.Row) bool {
	hash := sha256.Sum256([]byte(row.ID))
	return hash[0]%2 == 1 && hash[1]%2 == 1
}

func TestAnswerAccuracy(t *testing.T) {
	type tally struct{ yes, of int }
	floors := []float64{0.975, 0.95}
	for part, name := range []string{"tuning", "held out"} {
		counts := map[string]tally{}
		for _, set := range []string{"sgd", "clinc"} {
			for _, row := range testkit.Rows(t, "answers-"+set+".jsonl") {
				if isHeldOut(row) != (part == 1) {
					continue
				}
				kind := "refusal"
				if strings.HasPrefix(row.Label, "yes") || row.Label == "other" {
					kind = set + " " + row.Label
				}
				count := counts[kind]
				if count.of++; approval.ClassifyAnswer(row.Text) == approval.Yes {
					count.yes++
				}
				counts[kind] = count
			}
		}
		t.Logf("%s, {taken as yes, of}: %v", name, counts)
		share := func(kind string) float64 { return float64(counts[kind].yes) / float64(counts[kind].of) }
		if share("sgd yes") < floors[part] || share("refusal") > 0.002 || share("sgd yes_with_question") > 0.01 || share("clinc other") > 0.01 {
			t.Errorf("%s has got worse", name)
		}
	}
}

func FuzzClassifyAnswer(f *testing.F) {
	for _, seed := range []string{"yes", "not sure", "\xff'", "that is", "no problem"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, addition := range []string{" ?", " tomorrow", " but", " 60"} {
			if approval.ClassifyAnswer(text+addition) == approval.Yes {
				t.Errorf("%q is a yes", text+addition)
			}
		}
	})
}
