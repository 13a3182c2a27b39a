package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/audio/encode"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/presence"
)

// maxAudioRequests is how many may use the models at once.
const maxAudioRequests = 8

// Senses are the models, as the server needs them. One that is missing answers with ErrOff.
type Senses interface {
	Speak(ctx context.Context, text string) (samples []float32, rate int, err error)
	Transcribe(samples []float32) (string, error)
	Stamp(samples []float32) (presence.Stamp, error)
}

// Speech is OpenAI's request for speech.
type Speech struct {
	_      struct{} `additionalProperties:"true"`
	Input  string   `json:"input" minLength:"1" maxLength:"4096" doc:"spoken as it is: check it first"`
	Model  string   `json:"model,omitempty" doc:"ignored"`
	Voice  any      `json:"voice,omitempty" doc:"every name is the configured voice"`
	Format string   `json:"response_format,omitempty" enum:"mp3,opus,aac,flac,wav,pcm" default:"mp3"`
	Speed  float64  `json:"speed,omitempty" minimum:"0.25" maximum:"4" default:"1"`
}

// A Transcript is OpenAI's answer. Only verbose_json has more than the text.
type Transcript struct {
	Text     string    `json:"text"`
	Task     string    `json:"task,omitempty"`
	Language string    `json:"language,omitempty"`
	Duration float64   `json:"duration,omitempty"`
	Segments []Segment `json:"segments,omitempty" doc:"one, for the whole recording"`
}

// A Segment is a stretch of a Transcript, in seconds.
type Segment struct {
	ID    int     `json:"id"`
	Start float64 `json:"start"`
	End   float64 `json:"end"`
	Text  string  `json:"text"`
}

// A Stamp says which member of the house a voice fits best.
type Stamp struct {
	Member string        `json:"member" doc:"the best match, whatever the band; empty if nobody is enrolled"`
	Score  float64       `json:"score"`
	Band   presence.Band `json:"band" enum:"accept,uncertain,reject"`
	Speech float64       `json:"speech_s"`
}

// An upload keeps the request whole, since huma would spill a recording to a temporary file.
type upload struct{ request *http.Request }

func (u *upload) Resolve(ctx huma.Context) []error {
	u.request, _ = humago.Unwrap(ctx)
	return nil
}

type file struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}

type content = map[string]*huma.MediaType

func (s *Server) audioRoutes() {
	schemaOf := func(t reflect.Type) *huma.MediaType {
		return &huma.MediaType{Schema: s.api.OpenAPI().Components.Schemas.Schema(t, true, "")}
	}
	binary, text := &huma.Schema{Type: huma.TypeString, Format: "binary"}, &huma.Schema{Type: huma.TypeString}
	busy := make(chan struct{}, maxAudioRequests)
	operation := func(scope clients.Scope, path, summary string, out content) huma.Operation {
		o := s.operation(withScope(scope), http.MethodPost, path, summary)
		o.Responses = map[string]*huma.Response{
			"200":     {Description: "OK", Content: out},
			"default": {Description: "Error", Content: content{"application/problem+json": schemaOf(reflect.TypeFor[Problem]())}},
		}
		o.Middlewares = append(o.Middlewares, s.usingSenses(busy))
		return o
	}
	sounds := content{}
	for _, format := range encode.Formats {
		sounds[format.MediaType] = &huma.MediaType{Schema: binary}
	}
	form := &huma.Schema{Type: huma.TypeObject, Required: []string{"file"}, Properties: map[string]*huma.Schema{
		"file": binary, "model": text, "language": text, "response_format": {Type: huma.TypeString, Enum: []any{"json", "text", "verbose_json"}},
	}}
	register(s, operation(clients.ScopeSpeech, "/v1/audio/speech", "Speak a text", sounds), s.speak)
	register(s, operation(clients.ScopeSpeech, transcriptionsPath, "Transcribe a WAV, FLAC or MP3 file",
		content{"application/json": schemaOf(reflect.TypeFor[Transcript]()), "text/plain": {Schema: text}}), s.transcribe)
	register(s, operation(clients.ScopeVoice, stampPath, "Say whose voice a WAV, FLAC or MP3 file holds",
		content{"application/json": schemaOf(reflect.TypeFor[Stamp]())}), s.stamp)
	// Described only now, or huma would try to parse these bodies itself.
	paths := s.api.OpenAPI().Paths
	paths[transcriptionsPath].Post.RequestBody = &huma.RequestBody{Required: true, Content: content{"multipart/form-data": {Schema: form}}}
	paths[stampPath].Post.RequestBody = &huma.RequestBody{Required: true, Content: content{"application/octet-stream": {Schema: binary}}}
}

func (s *Server) usingSenses(busy chan struct{}) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		_, w := humago.Unwrap(ctx)
		if s.Senses == nil {
			s.problem(errGuardOnly).write(w)
			return
		}
		select {
		case busy <- struct{}{}:
			defer func() { <-busy }()
			next(ctx)
		default:
			Refuse(http.StatusTooManyRequests, "busy", "8 audio requests are already under way").write(w)
		}
	}
}

func (s *Server) speak(ctx context.Context, in *body[Speech]) (*file, error) {
	samples, rate, err := s.Senses.Speak(ctx, in.Body.Input)
	if err != nil {
		return nil, err
	}
	if len(samples) == 0 { // a framework may send punctuation alone, and needs a valid file back
		samples = make([]float32, rate/10)
	}
	format := encode.Formats[in.Body.Format]
	sound, err := format.Encode(ctx, samples, rate, in.Body.Speed)
	return &file{format.MediaType, sound}, err
}

func (s *Server) transcribe(_ context.Context, in *upload) (*file, error) {
	r := in.request
	if r.ParseMultipartForm(maxUploadBytes) != nil {
		return nil, fmt.Errorf("%w: expected a multipart form", ErrBadRequest)
	}
	recording, _, err := r.FormFile("file")
	language, _, _ := strings.Cut(strings.ToLower(r.FormValue("language")), "-")
	format := r.FormValue("response_format")
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w: the form has no file", ErrBadRequest)
	case format != "" && format != "json" && format != "text" && format != "verbose_json":
		return nil, fmt.Errorf("%w: response_format must be json, text or verbose_json", ErrBadRequest)
	case language != "" && language != "en":
		return nil, fmt.Errorf("%w: only English is recognised", ErrBadRequest)
	case strings.EqualFold(r.FormValue("stream"), "true"):
		return nil, fmt.Errorf("%w: transcripts are not streamed", ErrBadRequest)
	}
	samples, err := decode(recording)
	if err != nil {
		return nil, err
	}
	var t Transcript
	if t.Text, err = s.Senses.Transcribe(samples); err != nil {
		return nil, err
	}
	switch format {
	case "text":
		return &file{"text/plain; charset=utf-8", []byte(t.Text + "\n")}, nil
	case "verbose_json":
		t.Task, t.Language, t.Duration = "transcribe", "english", audio.Duration(len(samples)).Seconds()
		t.Segments = []Segment{{End: t.Duration, Text: t.Text}}
	}
	text, err := json.Marshal(t)
	return &file{"application/json", text}, err
}

func (s *Server) stamp(_ context.Context, in *upload) (*body[Stamp], error) {
	samples, err := decode(in.request.Body)
	if err != nil {
		return nil, err
	}
	stamp, err := s.Senses.Stamp(samples)
	return &body[Stamp]{Stamp{stamp.Member, stamp.Score, stamp.Band, stamp.Speech.Seconds()}}, err
}

func decode(recording io.Reader) ([]float32, error) {
	data, err := io.ReadAll(recording)
	if err != nil {
		return nil, err
	}
	if len(data) > audio.MaxBytes {
		return nil, errLargeUpload
	}
	samples, err := audio.Decode(data)
	if err != nil {
		return nil, Refuse(http.StatusUnprocessableEntity, "bad_audio", err.Error())
	}
	return samples, nil
}
