package panel_test

import (
	"bytes"
	"image"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/sotto/sotto/internal/audio"
	"github.com/sotto/sotto/internal/ear"
	"github.com/sotto/sotto/internal/enrol"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/testkit"
	"github.com/sotto/sotto/presence"
)

func wav(samples []float32) []byte {
	var file bytes.Buffer
	check(audio.WriteWAV(&file, samples, audio.Rate))
	return file.Bytes()
}

func TestEnrollingAFace(t *testing.T) {
	s := newStage(t)
	s.senses.Eye = must(eye.Load(testkit.Models(t, model.FaceDetection, model.FaceRecognition)))
	t.Cleanup(s.senses.Eye.Close)
	ben := object{"faces": [][]byte{must(os.ReadFile(testkit.Data(t, "faces/london/001/neutral.jpg")))}}
	empty := object{"faces": [][]byte{eye.Snapshot(image.NewGray(image.Rect(0, 0, 64, 64)))}}
	s.plain("Ben", "POST /v1/enrolment/check", empty, "No face was found")
	s.plain("Ben", "POST /v1/enrolment/check", ben, `"fault":""`)
	s.refused(http.StatusUnprocessableEntity, "Ben", "POST /v1/members/Ben/profiles", empty, "no face")
	s.refused(http.StatusUnprocessableEntity, "Ben", "POST /v1/members/Ben/profiles", object{"faces": [][]byte{{1}}}, "photo 1: it is not a JPEG")
	s.signed("Ben", "POST /v1/members/Ben/profiles", ben, "Know Ben by this face")
	s.plain("Ben", "GET /v1/members", nil, `"voice":false,"face":true`)
	s.refused(http.StatusConflict, "Ada", "POST /v1/members/Ada/profiles", ben, "already enrolled as Ben")
}

func TestEnrollingAndCalibratingAVoice(t *testing.T) {
	s := newStage(t)
	s.senses.Ear = must(ear.Load(testkit.Models(t,
		model.SpeechDetection, model.EndOfTurn, model.RecognitionEncoder, model.RecognitionDecoder, model.RecognitionTokens, model.VoiceStamp)))
	t.Cleanup(s.senses.Ear.Close)
	var own, others [][]byte
	var speaker string
	for _, row := range testkit.Manifest(t, "speech") {
		if row.Set != "librispeech-clean" || row.Seconds < 3 || len(others) > 0 && len(own) > 2 {
			continue
		}
		if speaker == "" {
			speaker = row.Speaker
		}
		if clip := wav(must(audio.ReadFile(row.Path))[:3*audio.Rate]); row.Speaker == speaker {
			own = append(own, clip)
		} else {
			others = append(others, clip)
		}
	}
	brief := func(clip []byte) [][]byte { return [][]byte{wav(must(audio.Decode(clip))[:2*audio.Rate])} }
	silence := func(seconds int) object { return object{"voice": [][]byte{wav(make([]float32, seconds*audio.Rate))}} }
	s.plain("Ada", "POST /v1/enrolment/check", silence(2), "Nothing was heard")
	s.refused(http.StatusUnprocessableEntity, "Ada", "POST /v1/members/Ben/profiles", silence(31), "over the limit")
	s.signed("Ada", "POST /v1/members/Ben/profiles", object{"voice": own[:2]}, "Know Ben by this voice")

	trials := object{"own": brief(own[2]), "strangers": brief(others[0])}
	at := decode[struct {
		Lengths []struct{ Curve []enrol.Errors }
	}](s.plain("Ada", "POST /v1/members/Ben/calibration", trials)).Lengths[0]
	if loosest, tightest := at.Curve[0], at.Curve[len(at.Curve)-1]; loosest.OwnUncertain+loosest.OwnRejected > 0 || tightest.StrangersAccepted > 0 || tightest.OwnUncertain == 0 {
		t.Errorf("the curve runs from %+v to %+v", loosest, tightest)
	}
	s.plain("Ada", "PUT /v1/members/Ben/calibration", trials) // so few trials cannot loosen

	tight := enrol.Calibration{{Speech: time.Second, Proposed: enrol.Errors{Cuts: presence.Cuts{Accept: 0.99, Reject: 0.9}}}}
	check(tight.Save(t.Context(), s.store, time.Now(), "Ben"))
	s.signed("Ada", "DELETE /v1/calibration", nil, "shipped cuts")
	s.plain("Ada", "DELETE /v1/calibration", nil)
}
