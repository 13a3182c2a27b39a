package conversation

import "strings"

var thoughtTags = []string{"<think>", "</think>", "<thinking>", "</thinking>", "[THINK]", "[/THINK]"}

// A thoughtFilter removes thoughts that a server left inside the reply, wherever the stream splits their tags.
type thoughtFilter struct {
	partial  string // may yet become a tag
	thinking bool
}

func (f *thoughtFilter) write(chunk string) string {
	var out strings.Builder
	rest := f.partial + chunk
	f.partial = ""
	for rest != "" {
		tag, whole := thoughtTagAt(rest)
		switch {
		case whole:
			f.thinking, rest = tag[1] != '/', rest[len(tag):]
		case tag != "":
			f.partial, rest = rest, ""
		default:
			if !f.thinking {
				out.WriteByte(rest[0])
			}
			rest = rest[1:]
		}
	}
	return out.String()
}

func thoughtTagAt(text string) (tag string, whole bool) {
	for _, tag := range thoughtTags {
		if strings.HasPrefix(text, tag) || strings.HasPrefix(tag, text) {
			return tag, len(text) >= len(tag)
		}
	}
	return "", false
}
