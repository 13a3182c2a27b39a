package app_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/sotto/sotto/internal/app"
	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/clients"
	"github.com/sotto/sotto/internal/event"
	"github.com/sotto/sotto/internal/home"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/server"
	"github.com/sotto/sotto/internal/server/client"
	"github.com/sotto/sotto/internal/store"
	"github.com/sotto/sotto/internal/testkit"
)

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// serveAPI runs a daemon without devices, and returns OpenAI's own client of it.
func serveAPI(t *testing.T, d app.Daemon) (openai.Client, home.Home) {
	d.Home = home.At(t.TempDir())
	sure(0, os.WriteFile(d.Home.ConfigFile, []byte("listen: 127.0.0.1:0\nconversation: {off: true}\nrooms: [{microphone: none, speaker: none}]\n"), 0o600))
	s := sure(store.Open(t.Context(), d.Home))
	_, secret, err := sure(clients.LoadTokens(t.Context(), s)).Create(t.Context(), "app")
	sure(0, errors.Join(err, s.Close()))
	ready, ended := make(chan string), make(chan error)
	d.Observe, d.Note, d.Ready = func(event.Event) {}, func(line string) { t.Log(line) }, func(s app.Started) { ready <- s.Address }
	go func() { ended <- d.Run(t.Context()) }()
	select {
	case err := <-ended:
		panic(err)
	case address := <-ready:
		t.Cleanup(func() { sure(0, <-ended) })
		return openai.NewClient(option.WithBaseURL("http://"+address+"/v1"), option.WithAPIKey(secret), option.WithMaxRetries(0), option.WithUnsafeAllowHTTP()), d.Home
	}
}

func wantRefusal(t *testing.T, err error, status int, reason string) {
	t.Helper()
	refusal, ok := errors.AsType[*openai.Error](err)
	if !ok || refusal.StatusCode != status || !strings.Contains(refusal.Message, reason) {
		t.Errorf("got %v, want %d and %q", err, status, reason)
	}
}

func TestRevokingATokenOfTheRunningGuard(t *testing.T) {
	api, h := serveAPI(t, app.Daemon{GuardOnly: true})
	speak := func() error { return api.Post(t.Context(), "audio/speech", map[string]string{"input": "Hello."}, nil) }
	wantRefusal(t, speak(), http.StatusNotImplemented, "--guard-only")
	bare := client.New(h.Socket)
	if err := bare.Post(t.Context(), "/v1/check", server.Text{Text: "Hello."}, nil); err == nil || !strings.Contains(err.Error(), "needs a token") {
		t.Errorf("the bare socket got %v", err)
	}
	sure(0, bare.Post(t.Context(), "/v1/tokens/app/revoke", nil, nil))
	wantRefusal(t, speak(), http.StatusUnauthorized, "revoked")
}

func TestAudioWithOpenAIsClient(t *testing.T) {
	const sentence = "Please open the kitchen window before the guests arrive."
	ffmpeg, ctx := testkit.Program(t, "ffmpeg"), t.Context()
	weights, config, err := model.Voice(model.DefaultVoice)
	sure(0, err)
	lib := testkit.Models(t, append(sure(model.Jobs(model.SpeechDetection.Job, model.RecognitionEncoder.Job, model.VoiceStamp.Job)), weights, config)...)
	api, _ := serveAPI(t, app.Daemon{Library: lib})
	speak := func(text, format string, speed float64) []byte {
		response, err := api.Audio.Speech.New(ctx, openai.AudioSpeechNewParams{
			Model: "tts-1", Input: text, Voice: openai.AudioSpeechNewParamsVoiceUnion{OfString: openai.String("alloy")},
			ResponseFormat: openai.AudioSpeechNewParamsResponseFormat(format), Speed: openai.Float(speed),
		})
		sure(0, err)
		defer response.Body.Close()
		return sure(io.ReadAll(response.Body))
	}
	wav, mp3 := speak(sentence, "wav", 1), speak(sentence, "", 1)
	length := audio.Duration(len(sure(audio.Decode(wav)))).Seconds()
	wantLength := func(name string, pcm []byte, want float64) {
		if got := float64(len(pcm)) / 48000; math.Abs(got-want) > 0.15 {
			t.Errorf("%s lasts %.2f s, want %.2f", name, got, want)
		}
	}
	wantLength("pcm", speak(sentence, "pcm", 1), length)
	wantLength("double speed", speak(sentence, "pcm", 2), length/2)
	wantLength("punctuation", speak("...", "pcm", 1), 0.1)
	for container, file := range map[string][]byte{"mp3": mp3, "ogg": speak(sentence, "opus", 1), "aac": speak(sentence, "aac", 1), "flac": speak(sentence, "flac", 1)} {
		decode := exec.CommandContext(ctx, ffmpeg, "-f", container, "-i", "pipe:0", "-ar", "24000", "-f", "s16le", "pipe:1")
		decode.Stdin = bytes.NewReader(file)
		wantLength(container, sure(decode.Output()), length)
	}

	transcribe := func(file []byte, format openai.AudioResponseFormat) (text []byte, err error) {
		_, err = api.Audio.Transcriptions.New(ctx, openai.AudioTranscriptionNewParams{Model: "whisper-1", File: bytes.NewReader(file), ResponseFormat: format},
			option.WithResponseBodyInto(&text))
		return text, err
	}
	heard := sure(api.Audio.Transcriptions.New(ctx, openai.AudioTranscriptionNewParams{Model: "whisper-1", File: bytes.NewReader(mp3)})).Text
	var verbose openai.TranscriptionVerbose
	sure(0, json.Unmarshal(sure(transcribe(wav, "verbose_json")), &verbose))
	plain := string(sure(transcribe(speak(sentence, "flac", 1), "text")))
	if !strings.Contains(strings.ToLower(heard), "kitchen window") || plain != verbose.Text+"\n" || math.Abs(verbose.Duration-length) > 0.01 {
		t.Errorf("heard %q, %q and %+v", heard, plain, verbose)
	}
	_, err = transcribe(wav, "srt")
	wantRefusal(t, err, http.StatusUnprocessableEntity, "response_format")
	_, err = transcribe(bytes.Repeat([]byte("["), 17<<20), "json")
	wantRefusal(t, err, http.StatusUnprocessableEntity, "not WAV")
	_, err = transcribe(make([]byte, audio.MaxBytes+1), "json")
	wantRefusal(t, err, http.StatusRequestEntityTooLarge, "25 MB")

	var stamp map[string]any
	sure(0, api.Post(ctx, "voice/stamp", nil, &stamp, option.WithRequestBody("audio/wav", wav)))
	if stamp["band"] != "reject" || stamp["speech_s"].(float64) < 1 {
		t.Errorf("with nobody enrolled, got %v", stamp)
	}
	wantRefusal(t, api.Post(ctx, "voice/stamp", nil, nil, option.WithRequestBody("audio/wav", speak("...", "wav", 1))), http.StatusUnprocessableEntity, "speech")
}
