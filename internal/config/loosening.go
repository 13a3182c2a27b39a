package config

import (
	"fmt"
	"net/url"
	"reflect"
	"slices"
)

// Loosenings says in plain words each way in which next allows, hears or reveals more than c.
func (c Config) Loosenings(next Config) (all []string) {
	if c.Guests == GuestsSilent && next.Guests != GuestsSilent {
		all = append(all, "Let guests chat")
	}
	if c.Discreet && !next.Discreet {
		all = append(all, "Turn discreet mode off")
	}
	for _, after := range next.Rooms {
		before := Room{Comforts: ComfortsNobody, Microphone: NoDevice, Speaker: NoDevice}
		if i := c.RoomIndex(after.Name); i >= 0 {
			before = c.Rooms[i]
		} else {
			all = append(all, "Add the room "+after.Name)
		}
		all = append(all, before.loosenings(after)...)
	}
	c.Guests, c.Discreet, c.Rooms = next.Guests, next.Discreet, next.Rooms
	if !reflect.DeepEqual(c, next) {
		all = append(all, "Apply the other edits made in config.yaml")
	}
	return all
}

func (r Room) loosenings(next Room) (all []string) {
	add := func(loosens bool, what string) {
		if loosens {
			all = append(all, fmt.Sprintf("In the %s, %s", next.Name, what))
		}
	}
	comforts := []string{ComfortsNobody, ComfortsMembers, ComfortsAnyone}
	add(slices.Index(comforts, next.Comforts) > slices.Index(comforts, r.Comforts), "open the comforts to "+next.Comforts)
	add(next.Headphones && !r.Headphones, "speak private replies, as into headphones")
	add(next.Microphone != r.Microphone && next.Microphone != NoDevice, "listen through another microphone")
	add(next.Speaker != r.Speaker && next.Speaker != NoDevice, "speak through another speaker")
	add(next.Camera != r.Camera && next.Camera != "", "watch through the camera "+Redacted(next.Camera))
	add(next.DoorCamera != r.DoorCamera && next.DoorCamera != "", "watch the door through the camera "+Redacted(next.DoorCamera))
	// Without it, someone at the door no longer ends Secure.
	add(next.DoorCamera == "" && r.DoorCamera != "", "stop watching the door")
	add(hidesMore(r.Masks, next.Masks), "ignore part of what the camera sees")
	add(hidesMore(r.DoorMasks, next.DoorMasks), "ignore part of what the door camera sees")
	return all
}

func hidesMore(before, after [][4]float64) bool {
	return slices.ContainsFunc(after, func(a [4]float64) bool {
		return !slices.ContainsFunc(before, func(b [4]float64) bool { return b[0] <= a[0] && b[1] <= a[1] && a[2] <= b[2] && a[3] <= b[3] })
	})
}

// RoomIndex returns the place of the named room in Rooms, or -1.
func (c Config) RoomIndex(name string) int {
	return slices.IndexFunc(c.Rooms, func(r Room) bool { return r.Name == keyword(name) })
}

// Redacted shows a camera without the parts of its address that may hold a password.
func Redacted(camera string) string {
	address, err := url.Parse(camera)
	switch {
	case err != nil:
		return "(a malformed address)"
	case address.Host == "":
		return camera
	}
	return address.Scheme + "://" + address.Host
}
