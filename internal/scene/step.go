package scene

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/sotto/sotto/internal/conductor"
)

// A step has exactly one of its fields.
type step struct {
	See      *names         `yaml:"see"`
	Press    *string        `yaml:"press"`
	Hear     *hear          `yaml:"hear"`
	Unlock   *string        `yaml:"unlock"`
	Type     *typed         `yaml:"type"`
	Phone    *phone         `yaml:"phone"`
	Wait     *time.Duration `yaml:"wait"`
	Restart  *bool          `yaml:"restart"`
	Note     *string        `yaml:"note"`
	Expect   expectation    `yaml:"expect"`
	ExpectNo expectation    `yaml:"expect_no"`
}

type hear struct {
	File  string `yaml:"file"`
	Voice string `yaml:"voice"`
	Text  string `yaml:"text"`
	Until string `yaml:"until"`
}

func (h *hear) UnmarshalYAML(decode func(any) error) error {
	if decode(&h.File) == nil {
		return nil
	}
	type plain hear
	return decode((*plain)(h))
}

type typed struct {
	Member string `yaml:"member"`
	Text   string `yaml:"text"`
}

type phone struct {
	Member string `yaml:"member"`
	Answer string `yaml:"answer"`
}

const (
	untilSpeaking = "speaking"
	approve       = "approve"
	deny          = "deny"
	longestWait   = 7 * 24 * time.Hour
)

// check refuses a step that could not be played, and puts its keywords in lower case.
func (s *Scene) check(st *step) (err error) {
	set := 0
	for _, field := range reflect.ValueOf(*st).Fields() {
		if !field.IsZero() {
			set++
		}
	}
	switch {
	case set != 1:
		return errors.New("a step is one of see, press, hear, unlock, type, phone, wait, restart, note, expect and expect_no, with its value")
	case st.Press != nil:
		*st.Press = strings.ToLower(*st.Press)
		_, err = conductor.ParseButton(*st.Press)
	case st.Hear != nil:
		err = st.Hear.check()
	case st.Unlock != nil:
		err = s.checkMember(st.Unlock)
	case st.Type != nil:
		err = s.checkMember(&st.Type.Member)
	case st.Phone != nil:
		if st.Phone.Answer = strings.ToLower(st.Phone.Answer); st.Phone.Answer != approve && st.Phone.Answer != deny {
			return errors.New("the phone's answer is approve or deny")
		}
		err = s.checkMember(&st.Phone.Member)
	case st.Wait != nil && (*st.Wait < 0 || *st.Wait > longestWait):
		err = errors.New("a wait is from 0s to 168h")
	case st.Expect != nil:
		err = st.Expect.check()
	case st.ExpectNo != nil:
		err = st.ExpectNo.check()
	}
	return err
}

func (h *hear) check() error {
	if h.Until = strings.ToLower(h.Until); h.Until != "" && h.Until != untilSpeaking {
		return errors.New("until can only be speaking")
	}
	if (h.File == "") == (h.Voice == "") || (h.Voice == "") != (h.Text == "") {
		return errors.New("hear takes a file, or a voice and a text")
	}
	return nil
}

func (s *Scene) checkMember(name *string) error {
	for known := range s.Members {
		if strings.EqualFold(known, *name) {
			*name = known
			return nil
		}
	}
	return fmt.Errorf("%q is not among the scene's members", *name)
}
