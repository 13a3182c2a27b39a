//go:build cgo

package device

import (
	"bytes"
	"fmt"
	"path/filepath"
	"runtime"
	"unsafe"

	"github.com/gen2brain/malgo"
)

var deviceTypes = map[Kind]malgo.DeviceType{Input: malgo.Capture, Output: malgo.Playback}

// A system is a connection to the machine's sound system.
type system struct {
	context *malgo.AllocatedContext
	devices []Info
	ids     []malgo.DeviceID
	backend malgo.Backend
}

// backends leaves out miniaudio's null backend, which would pass for a silent room.
func backends() []malgo.Backend {
	usable := []malgo.Backend{malgo.BackendCoreaudio, malgo.BackendPulseaudio}
	// With no sound card, ALSA only fills the terminal with complaints.
	if cards, _ := filepath.Glob("/dev/snd/pcm*"); len(cards) > 0 {
		usable = append(usable, malgo.BackendAlsa)
	}
	return usable
}

func connect() (*system, error) {
	for _, backend := range backends() {
		if context, err := malgo.InitContext([]malgo.Backend{backend}, malgo.ContextConfig{}, nil); err == nil {
			return survey(&system{context: context, backend: backend})
		}
	}
	return nil, fmt.Errorf("%w: there is no sound card, and neither PulseAudio nor PipeWire is running", ErrAbsent)
}

func survey(s *system) (*system, error) {
	for _, kind := range []Kind{Input, Output} {
		found, err := s.context.Devices(deviceTypes[kind])
		if err != nil {
			s.close()
			return nil, fmt.Errorf("%w: %w", ErrAbsent, err)
		}
		for _, device := range found {
			id, _, _ := bytes.Cut(device.ID[:], []byte{0})
			if string(id) != "null" { // ALSA's device that discards
				s.ids = append(s.ids, device.ID)
				s.devices = append(s.devices, Info{kind, device.Name(), device.IsDefault != 0, bytes.HasSuffix(id, []byte(".monitor"))})
			}
		}
	}
	return s, nil
}

func (s *system) close() {
	_ = s.context.Uninit()
	s.context.Free()
}

// List returns the microphones and then the speakers.
func List() ([]Info, error) {
	s, err := connect()
	if err != nil {
		return nil, err
	}
	defer s.close()
	return s.devices, nil
}

func start(config streamConfig) (handle, error) {
	s, err := connect()
	if err != nil {
		return handle{}, fmt.Errorf("%s %w", config.kind, err)
	}
	device, err := s.open(config)
	if err != nil {
		s.close()
		return handle{}, err
	}
	release := func() {
		// Stopping wakes the device's thread, which a dead server would leave waiting for ever.
		_ = device.Stop()
		device.Uninit()
		s.close()
	}
	return handle{device.Stop, device.Start, release, s.backend == malgo.BackendPulseaudio}, nil
}

func (s *system) open(config streamConfig) (*malgo.Device, error) {
	chosen, err := choose(s.devices, config.kind, config.name)
	if err != nil {
		return nil, err
	}
	side := malgo.SubConfig{Format: malgo.FormatF32, Channels: 1}
	// Without an id, the stream follows the default when that changes. A microphone must not:
	// once it is unplugged, the default may be the sound that the machine itself plays.
	if config.kind == Input || config.name != "" || !s.devices[chosen].Default {
		var pinner runtime.Pinner
		defer pinner.Unpin()
		pinner.Pin(&s.ids[chosen])
		side.DeviceID = unsafe.Pointer(&s.ids[chosen])
	}
	settings := malgo.DefaultDeviceConfig(deviceTypes[config.kind])
	settings.Capture, settings.Playback = side, side
	settings.SampleRate = uint32(config.rate)
	settings.PeriodSizeInMilliseconds, settings.Periods = uint32(config.period.Milliseconds()), uint32(config.periods)
	settings.Resampling.Linear.LpfOrder = 8 // the steepest filter
	settings.Pulse.StreamNameCapture, settings.Pulse.StreamNamePlayback = "Sotto", "Sotto"

	device, err := malgo.InitDevice(s.context.Context, settings, malgo.DeviceCallbacks{Data: func(out, in []byte, count uint32) {
		if config.kind == Input {
			out = in
		}
		config.exchange(unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(out))), count))
	}})
	if err == nil {
		if err = device.Start(); err != nil {
			device.Uninit()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s %q does not open: %w", config.kind, s.devices[chosen].Name, err)
	}
	return device, nil
}
