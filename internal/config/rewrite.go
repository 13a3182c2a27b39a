package config

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/sotto/sotto/internal/lazy"
	"github.com/sotto/sotto/internal/yamlfile/syntax"
)

var (
	roomPath    = lazy.Regexp(`(?i)^(\$\.rooms)\[(\d+)\](.*)$`)
	maskPath    = lazy.Regexp(`(?i)^(\.(door_)?masks)(\[(\d+)\])?`)
	commentLine = lazy.Regexp(`(?m)^\s*#.*$`)
)

// PlainText undoes what editors do to a file: a byte order mark, UTF-16 and Windows line ends.
func PlainText(data []byte) string { return syntax.PlainText(data) }

// rewrite returns the file with the keys that differ between before and after set anew.
func rewrite(data []byte, before, after Config) ([]byte, error) {
	var file yaml.MapSlice
	comments, text := yaml.CommentMap{}, PlainText(data)
	if err := yaml.UnmarshalWithOptions([]byte(text), &file, yaml.UseOrderedMap(), yaml.CommentToMap(comments)); err != nil {
		return nil, err
	}
	var preamble string
	if len(file) == 0 && strings.TrimSpace(text) != "" { // comments alone, with no key to hang on
		preamble = strings.Join(commentLine().FindAllString(text, -1), "\n") + "\n"
		clear(comments)
	}
	written, _ := valueOf(file, "rooms").([]any)
	file = withChanges(file, keysOf(before), keysOf(after))
	if !reflect.DeepEqual(before.Rooms, after.Rooms) {
		file = withKey(file, "rooms", rewriteRooms(written, before, after))
	}
	comments = followRooms(comments, before, after)
	out, err := yaml.MarshalWithOptions(inline(file), yaml.IndentSequence(true), yaml.WithComment(comments))
	return append([]byte(preamble), out...), err
}

func rewriteRooms(written []any, before, after Config) (rooms []any) {
	for _, room := range after.Rooms {
		was, keys := Room{Comforts: ComfortsNobody}, yaml.MapSlice(nil)
		if i := before.RoomIndex(room.Name); i >= 0 && i < len(written) {
			was = before.Rooms[i]
			keys, _ = written[i].(yaml.MapSlice)
		}
		rooms = append(rooms, withChanges(keys, keysOf(was), keysOf(room)))
	}
	return rooms
}

// followRooms moves each room's comments to its new place in the list.
func followRooms(comments yaml.CommentMap, before, after Config) yaml.CommentMap {
	moved := yaml.CommentMap{}
	for path, comment := range comments {
		if parts := roomPath().FindStringSubmatch(path); parts != nil {
			was, _ := strconv.Atoi(parts[2])
			if was >= len(before.Rooms) || after.RoomIndex(before.Rooms[was].Name) < 0 {
				continue
			}
			now := after.RoomIndex(before.Rooms[was].Name)
			within, kept := followMask(parts[3], before.Rooms[was], after.Rooms[now])
			if !kept {
				continue
			}
			path = fmt.Sprintf("%s[%d]%s", parts[1], now, within)
		}
		moved[path] = append(moved[path], comment...)
	}
	return moved
}

// followMask does the same within a room. The library can put a mask's comment only on the line above it.
func followMask(path string, before, after Room) (_ string, kept bool) {
	parts := maskPath().FindStringSubmatch(path)
	if parts == nil {
		return path, true
	}
	if parts[2] != "" {
		before.Masks, after.Masks = before.DoorMasks, after.DoorMasks
	}
	if parts[3] == "" { // it would put a comment before the colon of an empty list
		return path, len(after.Masks) > 0
	}
	was, _ := strconv.Atoi(parts[4])
	if was >= len(before.Masks) {
		return "", false
	}
	now := slices.Index(after.Masks, before.Masks[was])
	return fmt.Sprintf("%s[%d]", parts[1], now), now >= 0
}

// keysOf returns settings as the keys of a file.
func keysOf(settings any) (keys yaml.MapSlice) {
	text, _ := yaml.MarshalWithOptions(settings, yaml.JSON()) // plain structs always encode
	_ = yaml.UnmarshalWithOptions(text, &keys, yaml.UseOrderedMap())
	return keys
}

func withChanges(written, before, after yaml.MapSlice) yaml.MapSlice {
	for _, item := range after {
		key := fmt.Sprint(item.Key)
		if !reflect.DeepEqual(valueOf(before, key), item.Value) {
			written = withKey(written, key, item.Value)
		}
	}
	return written
}

func indexOf(keys yaml.MapSlice, key string) int {
	return slices.IndexFunc(keys, func(item yaml.MapItem) bool { return strings.EqualFold(fmt.Sprint(item.Key), key) })
}

func valueOf(keys yaml.MapSlice, key string) any {
	if i := indexOf(keys, key); i >= 0 {
		return keys[i].Value
	}
	return nil
}

func withKey(keys yaml.MapSlice, key string, value any) yaml.MapSlice {
	keys = slices.Clone(keys) // an alias may share it
	if i := indexOf(keys, key); i >= 0 {
		keys[i].Value = value
		return keys
	}
	return append(keys, yaml.MapItem{Key: key, Value: value})
}

// numbers is a list that stays on one line, as a mask does.
type numbers []any

func (n numbers) MarshalYAML() ([]byte, error) {
	return yaml.MarshalWithOptions([]any(n), yaml.Flow(true))
}

// quoted is text that the library would write bare, though it would then read as a key.
type quoted string

func (q quoted) MarshalYAML() ([]byte, error) { return []byte(strconv.Quote(string(q))), nil }

func inline(value any) any {
	switch v := value.(type) {
	case string:
		if strings.HasPrefix(v, "?") {
			return quoted(v)
		}
	case yaml.MapSlice:
		for i := range v {
			v[i].Value = inline(v[i].Value)
		}
	case []any:
		for i := range v {
			switch v[i].(type) {
			case float64, uint64:
				return numbers(v)
			}
			v[i] = inline(v[i])
		}
	}
	return value
}
