package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/sotto/sotto/internal/testkit"
)

// replies returns the evaluation data's replies or, without that data, generated ones.
func replies() (texts []string, name string, err error) {
	content, err := os.ReadFile(filepath.Join(testkit.SharedDir(), "data", "text", "replies.jsonl"))
	if errors.Is(err, fs.ErrNotExist) {
		texts = generatedReplies()
		return texts, fmt.Sprint(len(texts), " generated replies"), nil
	}
	for lines := json.NewDecoder(bytes.NewReader(content)); err == nil && lines.More(); {
		var row testkit.Row
		err = lines.Decode(&row)
		texts = append(texts, row.Text)
	}
	return texts, fmt.Sprint(len(texts), " SGD replies"), err
}

// generatedReplies are a third private, as the evaluation data's are.
func generatedReplies() []string {
	forms := []string{
		"It will be %d degrees tomorrow, with a %d percent chance of rain.",
		"The number %d bus leaves in %d minutes. Shall I tell you when to set off?",
		"I found %d albums by that band, and the newest has %d songs.",
		"A room there costs $%d a night, and it is %d minutes from the station.",
		"Your savings account holds $4,1%d.%d at the moment.",
		"The code that you asked for is 73%d%d. Do you need anything else?",
	}
	random := rand.New(rand.NewPCG(1, 1))
	texts := make([]string, 1800)
	for i := range texts {
		texts[i] = fmt.Sprintf(forms[i%len(forms)], 10+random.IntN(90), 10+random.IntN(90))
	}
	return texts
}
