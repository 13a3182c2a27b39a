package wyoming

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/sotto/sotto/internal/audio"
)

const chunkFrame = `{"type":"audio-chunk","data":{"rate":1,"width":2},"data_length":27,"payload_length":2}` + "\n" + `{"rate":16000,"channels":1}ab`

func TestLaterDataOverridesTheHeaders(t *testing.T) {
	got, err := newFrameReader(strings.NewReader(chunkFrame)).next()
	if want := (event{"audio-chunk", data{format: format{16000, 2, 1}}, []byte("ab")}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, %v", got, err)
	}
}

func TestBadFramesAreRefusedByName(t *testing.T) {
	for frame, want := range map[string]string{
		strings.Repeat(" ", maxHeaderBytes) + "{}\n":                            "header of more than",
		fmt.Sprintf(`{"type":"a","data_length":%d}`+"\n", maxDataBytes+1):       "announced data",
		fmt.Sprintf(`{"type":"a","payload_length":%d}`+"\n", maxPayloadBytes+1): "announced a payload",
		`{"type":"a","payload_length":-1}` + "\n":                               "announced a payload",
		`{"type":"a","data_length":2}` + "\n[]":                                 "does not speak",
		"HTTP/1.1 400 Bad Request\r\n":                                          "does not speak",
		"null\n":                                                                "does not speak",
		chunkFrame[:len(chunkFrame)-1]:                                          "EOF",
	} {
		if _, err := newFrameReader(strings.NewReader(frame)).next(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gave %v, want %q", frame, err, want)
		}
	}
}

func FuzzFrameReader(f *testing.F) {
	f.Add([]byte(chunkFrame + chunkFrame))
	f.Add([]byte(`{"type":"info","data":{"satellite":{"name":"a"}}}` + "\n"))
	f.Add([]byte(`{"type":"run-pipeline","data":null,"data_length":21}` + "\n" + `{"start_stage":"asr"}`))
	f.Fuzz(func(t *testing.T, stream []byte) {
		for frames := newFrameReader(bytes.NewReader(stream)); ; {
			e, err := frames.next()
			if err != nil {
				return
			}
			var written bytes.Buffer
			if err := e.writeTo(&written); err != nil {
				t.Fatal(err)
			}
			if written.Len() < maxHeaderBytes {
				if again, err := newFrameReader(&written).next(); err != nil || !reflect.DeepEqual(again, e) {
					t.Fatalf("%+v came back as %+v, %v", e, again, err)
				}
			}
			if d, err := newDecoder(e.data.format); err == nil {
				_, _ = d.decode(e.payload)
			}
		}
	})
}

func TestEveryFormatGivesTheSameTone(t *testing.T) {
	for _, f := range []format{{8000, 1, 1}, {16000, 2, 1}, {22050, 2, 2}, {44100, 3, 2}, {48000, 4, 6}, {192000, 2, 1}} {
		d, err := newDecoder(f)
		if err != nil {
			t.Fatal(err)
		}
		var heard []float32
		var pcm []byte
		for i := range f.Rate {
			level := int64(math.Sin(2*math.Pi*440*float64(i)/float64(f.Rate)) * (1 << 30))
			for b := range f.Channels * f.Width {
				pcm = append(pcm, byte(level>>(8*(maxWidth-f.Width+b%f.Width))))
			}
			if i%500 == 499 {
				samples, err := d.decode(pcm)
				if err != nil {
					t.Fatal(err)
				}
				heard, pcm = append(heard, samples...), nil
			}
		}
		var sine, cosine float64
		for i, sample := range heard {
			sin, cos := math.Sincos(2 * math.Pi * 440 * float64(i) / audio.Rate)
			sine, cosine = sine+sin*float64(sample), cosine+cos*float64(sample)
		}
		if level := 2 * math.Hypot(sine, cosine) / audio.Rate; math.Abs(level-0.5) > 0.02 {
			t.Errorf("%+v gave %d samples with the tone at %.3f", f, len(heard), level)
		}
	}
	for _, f := range []format{{}, {1, 2, 1}, {16000, 5, 1}, {16000, 2, -1}} {
		if _, err := newDecoder(f); err == nil {
			t.Errorf("%+v was taken", f)
		}
	}
}
