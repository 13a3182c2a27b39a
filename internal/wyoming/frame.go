package wyoming

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// The protocol sets no limits of its own.
const (
	maxHeaderBytes  = 64 << 10
	maxDataBytes    = 256 << 10
	maxPayloadBytes = 1 << 20
)

// Errors never quote the peer, whose text could be anything.
var errMalformed = errors.New("it does not speak Wyoming")

// An event is one frame: a line of JSON, then more data as JSON, then a payload.
type event struct {
	kind    string
	data    data
	payload []byte
}

// data has the only fields that are ever read. A transcript or an intent has nowhere to go.
type data struct {
	format
	StartStage string    `json:"start_stage,omitempty"`
	EndStage   string    `json:"end_stage,omitempty"`
	Satellite  *struct{} `json:"satellite,omitempty"`
}

type header struct {
	Type          string `json:"type"`
	Data          data   `json:"data,omitzero"`
	DataLength    int    `json:"data_length,omitempty"`
	PayloadLength int    `json:"payload_length,omitempty"`
}

type frameReader struct{ from *bufio.Reader }

func newFrameReader(r io.Reader) frameReader {
	return frameReader{bufio.NewReaderSize(r, maxHeaderBytes)}
}

func (r frameReader) next() (event, error) {
	line, err := r.from.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		return event{}, fmt.Errorf("it sent a header of more than %d bytes", maxHeaderBytes)
	} else if err != nil {
		return event{}, err
	}
	var h header
	if json.Unmarshal(line, &h) != nil || h.Type == "" {
		return event{}, errMalformed
	}
	more, err := r.part("data", h.DataLength, maxDataBytes)
	if err != nil {
		return event{}, err
	}
	if len(more) > 0 && json.Unmarshal(more, &h.Data) != nil {
		return event{}, errMalformed
	}
	payload, err := r.part("a payload", h.PayloadLength, maxPayloadBytes)
	return event{h.Type, h.Data, payload}, err
}

func (r frameReader) part(name string, length, limit int) ([]byte, error) {
	if length < 0 || length > limit {
		return nil, fmt.Errorf("it announced %s of %d bytes, and the limit is %d", name, length, limit)
	}
	part := make([]byte, length)
	_, err := io.ReadFull(r.from, part)
	return part, err
}

// writeTo puts the data in the header, which every version reads, and makes a single write.
func (e event) writeTo(w io.Writer) error {
	line, err := json.Marshal(header{Type: e.kind, Data: e.data, PayloadLength: len(e.payload)})
	if err == nil {
		_, err = w.Write(append(append(line, '\n'), e.payload...))
	}
	return err
}
