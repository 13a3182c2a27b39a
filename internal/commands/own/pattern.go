package own

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const (
	longestPattern = 300
	mostWordings   = 200
)

var (
	errBrackets = errors.New("has a bracket without its partner")
	errTooMany  = fmt.Errorf("can be said in more than %d ways: use fewer brackets", mostWordings)
)

// Expand lists the wordings of a pattern, in which (a|b) is either and [a] may be left out.
func Expand(pattern string) ([]string, error) {
	if len(pattern) > longestPattern {
		return nil, fmt.Errorf("is longer than %d characters", longestPattern)
	} else if strings.ContainsAny(strings.ReplaceAll(pattern, Number, ""), "{}") {
		return nil, errors.New("has braces around something other than " + Number)
	}
	wordings, rest, err := alternatives(pattern)
	if err != nil {
		return nil, err
	} else if rest != "" {
		return nil, errBrackets
	}
	for i, wording := range wordings {
		if !strings.ContainsFunc(strings.ReplaceAll(wording, Number, ""), unicode.IsLetter) {
			return nil, errors.New("needs a word that is always said")
		}
		wordings[i] = strings.Join(strings.Fields(wording), " ")
	}
	slices.Sort(wordings)
	return slices.Compact(wordings), nil
}

// alternatives reads up to a closing bracket or the end.
func alternatives(pattern string) (all []string, rest string, err error) {
	current := []string{""}
	for pattern != "" && pattern[0] != ')' && pattern[0] != ']' {
		var next []string
		switch opener := pattern[0]; opener {
		case '|':
			all, current, pattern = append(all, current...), []string{""}, pattern[1:]
			continue
		case '(', '[':
			if next, pattern, err = alternatives(pattern[1:]); err != nil {
				return nil, "", err
			} else if pattern == "" || (opener == '(') != (pattern[0] == ')') {
				return nil, "", errBrackets
			}
			if pattern = pattern[1:]; opener == '[' {
				next = append(next, "")
			}
		default:
			end := strings.IndexAny(pattern+"|", "()[]|")
			next, pattern = []string{pattern[:end]}, pattern[end:]
		}
		if len(all)+len(current)*len(next) > mostWordings {
			return nil, "", errTooMany
		}
		var longer []string
		for _, head := range current {
			for _, tail := range next {
				longer = append(longer, head+tail)
			}
		}
		current = longer
	}
	return append(all, current...), pattern, nil
}
