package audio

import (
	"bytes"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sotto/sotto/internal/testkit"
)

// chordAt is a second of rising notes in the range of speech, so that a shift in time shows.
func chordAt(second float64) (sample float64) {
	for _, hz := range []float64{190, 610, 1370} {
		sample += 0.25 * math.Sin(math.Pi*second) * math.Sin(2*math.Pi*hz*second*(1+second/4))
	}
	return sample
}

func chord(rate int) []float32 {
	samples := make([]float32, rate)
	for i := range samples {
		samples[i] = float32(chordAt(float64(i) / float64(rate)))
	}
	return samples
}

// fidelity is the ratio of the chord to the error in got, in decibels.
// It forgives the shift of up to 0.15 ms that a change of rate may bring.
func fidelity(got []float32, rate int) (best float64) {
	for step := -30; step <= 30; step++ {
		var signal, noise float64
		for i := 0; i < len(got); i += 7 {
			want := chordAt(float64(i)/float64(rate) + float64(step)*5e-6)
			signal += want * want
			noise += math.Pow(want-float64(got[i]), 2)
		}
		best = max(best, 10*math.Log10(signal/noise))
	}
	return best
}

func asWAV(t rapid.TB, samples []float32, rate int) []byte {
	var file bytes.Buffer
	if err := WriteWAV(&file, samples, rate); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// encode has ffmpeg save the chord, to a file without a telling name or, if the options end in "-", to a pipe.
func encode(t *testing.T, options string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sound")
	args := strings.Fields("-v error -i - -rematrix_maxval 1 " + options)
	piped := args[len(args)-1] == "-"
	if !piped {
		args = append(args, path)
	}
	ffmpeg := exec.CommandContext(t.Context(), testkit.Program(t, "ffmpeg"), args...)
	ffmpeg.Stdin, ffmpeg.Stderr = bytes.NewReader(asWAV(t, chord(Rate), Rate)), t.Output()
	data, err := ffmpeg.Output()
	if err == nil && !piped {
		data, err = os.ReadFile(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

const stereo = "-af pan=stereo|c0=1.2*c0|c1=0.8*c0 "

func TestEveryFormatGivesTheSameSound(t *testing.T) {
	for options, decibels := range map[string]float64{
		"-f wav -c:a pcm_u8":                         25,
		"-f wav -c:a pcm_mulaw -ar 8000":             30,
		"-f wav -c:a pcm_s24le":                      70,
		"-f wav -c:a pcm_s32le":                      70,
		"-f wav -c:a pcm_f32le":                      70,
		"-f wav -c:a pcm_f64le":                      70,
		"-f wav -rf64 always":                        70,
		"-f wav -":                                   70,
		"-f wav -ar 8000":                            30,
		"-f wav -ar 11025":                           30,
		"-f wav -ar 22050":                           30,
		"-f wav -ar 192000":                          30,
		stereo + "-f wav -c:a pcm_f32le -ar 48000":   30,
		stereo + "-f wav -c:a pcm_s24le -ar 44100 -": 30,
		"-f flac":                                    70,
		"-f flac -":                                  70,
		stereo + "-f flac -sample_fmt s32 -ar 96000": 30,
		"-f mp3 -b:a 64k":                            20,
		"-f mp3 -ar 22050 -q:a 2":                    20,
		"-f mp3 -ar 48000 -id3v2_version 0":          20,
		stereo + "-f mp3 -ar 24000":                  20,
		stereo + "-f mp3 -ar 44100 -write_id3v1 1 -metadata title=Chord": 20,
	} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			got, err := Decode(encode(t, options))
			if err != nil {
				t.Fatal(err)
			}
			if found := fidelity(got, Rate); !(found >= decibels) || math.Abs(float64(len(got)-Rate)) > 2 {
				t.Errorf("%d samples at %.1f dB, want %d at %.0f dB", len(got), found, Rate, decibels)
			}
		})
	}
}

func TestStreamedMP3HasNoLengthToCheck(t *testing.T) {
	if got, err := Decode(encode(t, "-f mp3 -ar 44100 -")); err != nil || len(got) < Rate || len(got) > Rate*11/10 {
		t.Errorf("%d samples, %v", len(got), err)
	}
}

func TestBadFilesNameTheirCause(t *testing.T) {
	wav, flac, mp3 := encode(t, "-f wav"), encode(t, "-f flac -metadata_header_padding 0"), encode(t, "-f mp3")
	corrupt := slices.Clone(flac)
	corrupt[len(corrupt)-1] ^= 0xff
	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"no bytes":        {nil, ErrEmpty},
		"no samples":      {asWAV(t, nil, Rate), ErrEmpty},
		"text":            {[]byte("turn off the lights"), ErrNotAudio},
		"UTF-16 text":     {[]byte("\xff\xfeh\x00i\x00"), ErrNotAudio},
		"JPEG":            {[]byte("\xff\xd8\xff\xe0\x00\x10JFIF"), ErrNotAudio},
		"half a WAV":      {wav[:len(wav)/2], ErrTruncated},
		"WAV, cut header": {wav[:30], ErrTruncated},
		"half a FLAC":     {flac[:len(flac)/2], ErrTruncated},
		"FLAC header":     {flac[:20], ErrTruncated},
		"half an MP3":     {mp3[:len(mp3)/2], ErrTruncated},
		"MP3, cut tag":    {mp3[:15], ErrTruncated},
		"wrong checksum":  {corrupt, ErrDamaged},
		"wrong depth":     {slices.Concat(flac[:21], []byte{0x70}, flac[22:]), ErrDamaged},
		"ADPCM":           {encode(t, "-f wav -c:a adpcm_ms"), ErrDamaged},
		"MP3 at 8 kHz":    {encode(t, "-f mp3 -ar 8000"), ErrDamaged},
		"1 Hz":            {asWAV(t, chord(Rate), 1), ErrDamaged},
	} {
		if samples, err := Decode(c.data); !errors.Is(err, c.want) || samples != nil {
			t.Errorf("%s: %d samples and %v, want %v", name, len(samples), err, c.want)
		}
	}
}

func TestDamageNeverCrashesOrGivesWildSamples(t *testing.T) {
	files := [][]byte{encode(t, "-t 0.1 -f wav -c:a pcm_f32le"), encode(t, "-t 0.1 -f flac -metadata_header_padding 0"), encode(t, "-t 0.1 -f mp3")}
	rapid.Check(t, func(t *rapid.T) {
		data := slices.Clone(files[rapid.IntRange(0, len(files)-1).Draw(t, "format")])
		for at, value := range rapid.MapOfN(rapid.IntRange(0, len(data)-1), rapid.Byte(), 1, 8).Draw(t, "damage") {
			data[at] = value
		}
		samples, err := Decode(data)
		if (err == nil) == (len(samples) == 0) || slices.ContainsFunc(samples, func(s float32) bool { return !(s > -2 && s < 2) }) {
			t.Fatalf("%d samples, error %v", len(samples), err)
		}
	})
}

func TestWrittenSamplesComeBackClipped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		samples := rapid.SliceOfN(rapid.Float32Range(-2, 2), 1, 50).Draw(t, "samples")
		got, err := Decode(asWAV(t, samples, Rate))
		if err != nil || !slices.EqualFunc(got, samples, func(a, b float32) bool { return math.Abs(float64(a-min(max(b, -1), 1))) <= 1.0/(1<<15) }) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func TestResamplingKeepsTimeAndPitch(t *testing.T) {
	for _, rates := range [][2]int{{22050, Rate}, {Rate, 22050}, {48000, Rate}, {44101, Rate}, {8000, Rate}, {maxRate, Rate}} {
		got := Resample(chord(rates[0]), rates[0], rates[1])
		if found := fidelity(got, rates[1]); len(got) != rates[1] || !(found > 30) {
			t.Errorf("%v: %d samples at %.1f dB", rates, len(got), found)
		}
	}
}
