package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxRowBytes = 16 << 20

// fields is one result as JSON.
type fields = map[string]any

// A judge turns one text or file name into its JSON fields and its line for people.
type judge func(input string) (record fields, line string, err error)

// textInput is the argument of the commands that take one text, or rows of them.
type textInput struct {
	Text  *string `arg:"" optional:"" help:"The text."`
	JSONL bool    `name:"jsonl" help:"Read rows of {\"id\",\"text\"} from standard input, and answer each in JSON."`
}

func (t textInput) each(c *console, judge judge) error {
	switch {
	case t.JSONL == (t.Text != nil):
		return errors.New("give one text, or --jsonl to read rows from standard input")
	case t.JSONL:
		c.json = true
		return eachRow(c, judge)
	}
	record, line, err := judge(*t.Text)
	if err == nil {
		c.print(record, "%s", line)
	}
	return err
}

// eachRow answers every row in order. A bad row gets an error field and the rest go on.
func eachRow(c *console, judge judge) (failure error) {
	in := bufio.NewReader(transform.NewReader(c.in, unicode.BOMOverride(transform.Nop)))
	for number := 1; ; number++ {
		line, readErr := readLine(in)
		if len(bytes.TrimSpace(line)) > 0 {
			record, err := answerRow(line, judge)
			if err != nil {
				record["error"], failure = fmt.Sprintf("line %d: %v", number, err), errReported
			}
			c.print(record, "")
		}
		if errors.Is(readErr, io.EOF) {
			return failure
		} else if readErr != nil {
			return readErr
		}
	}
}

// readLine keeps only enough of an overlong line to tell that it is one.
func readLine(in *bufio.Reader) (line []byte, err error) {
	for {
		part, err := in.ReadSlice('\n')
		if len(line) <= maxRowBytes {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func answerRow(line []byte, judge judge) (fields, error) {
	if len(line) > maxRowBytes {
		return fields{"id": nil}, errors.New("the row is over the limit of 16 MiB")
	}
	var row struct {
		ID   json.RawMessage `json:"id"`
		Text *string         `json:"text"`
	}
	err := json.Unmarshal(line, &row)
	answer := fields{"id": row.ID}
	if err != nil || row.Text == nil {
		return answer, errors.New(`a row must be a JSON object with a string "text"`)
	}
	record, _, err := judge(*row.Text)
	if err == nil {
		maps.Copy(answer, record)
	}
	return answer, err
}

// eachFile answers for every file in order. A bad file gets an error and the rest go on.
func eachFile(c *console, files []string, judge judge) (failure error) {
	for _, file := range files {
		record, line, err := judge(file)
		if err != nil {
			record, line, failure = fields{"error": err.Error()}, "error: "+err.Error(), errReported
		}
		record["file"] = file
		c.print(record, "%s: %s", file, line)
	}
	return failure
}
