package main

import (
	"fmt"
	"strings"

	"github.com/sotto/sotto/privacy"
)

// linearSlack is how much more a byte of a long text may cost than one of the shortest.
const linearSlack = 2

func benchPrivacy(results *table) error {
	texts, name, err := replies()
	if err != nil {
		return err
	}
	guard, err := privacy.New(privacy.Options{})
	if err != nil {
		return err
	}
	check := func(text string) error {
		_, err := guard.Check(text, privacy.Audience{Room: privacy.Others})
		return err
	}
	times, err := medians(inGo(texts, check), inPython(texts, "saysafe_check"))
	if err != nil {
		return err
	}
	results.beside("A privacy check, "+name, "saysafe", times[0], times[1], 10)
	return benchLengths(results, texts, check)
}

// benchLengths cuts the same run of replies into pieces of each length, so that only the length differs.
func benchLengths(results *table, texts []string, check func(string) error) error {
	var joined strings.Builder
	for i := 0; joined.Len() < privacy.MaxReplyBytes; i++ {
		joined.WriteString(texts[i*7919%len(texts)] + " ") // a prime stride mixes the topics
	}
	kibibytes := []int{1, 4, 16, 64, 256, 1024}
	var lengths []contender
	for _, k := range kibibytes {
		var pieces []string
		for at := 0; at < privacy.MaxReplyBytes; at += k << 10 {
			pieces = append(pieces, strings.ToValidUTF8(joined.String()[at:at+k<<10], ""))
		}
		lengths = append(lengths, inGo(pieces, check))
	}
	times, err := medians(lengths...)
	if err != nil {
		return err
	}
	for i, k := range kibibytes {
		growth, target := float64(times[i])/float64(k)/float64(times[0]), ""
		if i > 0 {
			target = results.verdict(fmt.Sprintf("under %dx", linearSlack), growth < linearSlack)
		}
		results.row(fmt.Sprintf("A privacy check of %d KiB", k), show(times[i]), "", fmt.Sprintf("%.2fx per byte", growth), target)
	}
	return nil
}
