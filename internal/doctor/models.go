package doctor

import (
	"errors"
	"slices"

	"github.com/sotto/sotto/internal/config"
	"github.com/sotto/sotto/internal/ear/endturn"
	"github.com/sotto/sotto/internal/ear/recogniser"
	"github.com/sotto/sotto/internal/ear/vad"
	"github.com/sotto/sotto/internal/ear/voiceprint"
	"github.com/sotto/sotto/internal/eye"
	"github.com/sotto/sotto/internal/model"
	"github.com/sotto/sotto/internal/mouth"
)

// models loads each one as the assistant would, which starts without a model but not with a damaged one.
func (e examination) models(settings config.Config) {
	path, err := e.lib.Path(model.Runtime)
	e.model(model.Runtime.Job, path, "hearing, speech and faces are off", err)
	e.model(model.SpeechDetection.Job, "loads", "hearing is off", closed(vad.Load(e.lib)))
	e.model(model.RecognitionEncoder.Job, "loads", "hearing is off", closed(recogniser.Load(e.lib)))
	e.model(model.EndOfTurn.Job, "loads", "only silence ends a turn", closed(endturn.Load(e.lib)))
	e.model(model.VoiceStamp.Job, "loads", "voices are not told apart", closed(voiceprint.Load(e.lib)))
	e.model("speech", settings.Voice+" loads", "speech is off", closed(mouth.LoadVoice(e.lib, settings.Voice)))

	faces := e.want // without a camera, the assistant never loads them
	if slices.ContainsFunc(settings.Rooms, func(r config.Room) bool { return r.Camera != "" || r.DoorCamera != "" }) {
		faces = e.model
	}
	faces(model.FaceDetection.Job, "loads", "faces are off", closed(eye.Load(e.lib)))
}

func (e examination) model(check, detail, loss string, err error) {
	if errors.Is(err, model.ErrDamaged) {
		e.need(check, detail, err)
	} else {
		e.want(check, detail, loss, err)
	}
}

func closed[T interface{ Close() }](loaded T, err error) error {
	if err == nil {
		loaded.Close()
	}
	return err
}

func (e examination) program(name, loss string) {
	path, err := model.Program(name)
	e.want(name, path, loss, err)
}
