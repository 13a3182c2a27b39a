package config

import (
	"fmt"
	"net/url"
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
		before := Room{Comforts: ComfortsNobody}
		if i := c.RoomIndex(after.Name); i >= 0 {
			before = c.Rooms[i]
		} else {
			all = append(all, "Add the room "+after.Name)
		}
		all = append(all, before.loosenings(after)...)
	}
	if len(c.Privacy.termsMissingFrom(next.Privacy)) > 0 { // which are private, and so not named
		all = append(all, "Stop withholding some privacy terms")
	}
	if c.Privacy.Classifier == ClassifierEmbeddings && next.Privacy.Classifier != ClassifierEmbeddings {
		all = append(all, "Turn the privacy classifier off")
	}
	return slices.Concat(all, c.Sentences.loosenings(next.Sentences), c.Matter.loosenings(next.Matter), c.Tools.loosenings(next.Tools), c.Agents.loosenings(next.Agents))
}

func (r Room) loosenings(next Room) (all []string) {
	add := func(loosens bool, what string) {
		if loosens {
			all = append(all, fmt.Sprintf("In the %s, %s", next.Name, what))
		}
	}
	add(opensMore(r.Comforts, next.Comforts), "open the comforts to "+next.Comforts)
	add(next.Headphones && !r.Headphones, "speak private replies, as into headphones")
	add(next.Camera != r.Camera && next.Camera != "", "watch through the camera "+Redacted(next.Camera))
	add(next.DoorCamera != r.DoorCamera && next.DoorCamera != "", "watch the door through the camera "+Redacted(next.DoorCamera))
	// Without it, someone at the door no longer ends Secure.
	add(next.DoorCamera == "" && r.DoorCamera != "", "stop watching the door")
	add(next.Satellite != r.Satellite && next.Satellite != "", "hear and speak through the satellite at "+string(next.Satellite))
	add(hidesMore(r.Masks, next.Masks), "ignore part of what the camera sees")
	add(hidesMore(r.DoorMasks, next.DoorMasks), "ignore part of what the door camera sees")
	return all
}

// NoLooserThan returns c with each setting that loosens limit put back to limit's.
// The keys that say nothing of who may do or hear what, such as the names of sound devices, stay c's.
func (c Config) NoLooserThan(limit Config) Config {
	if limit.Guests == GuestsSilent {
		c.Guests = GuestsSilent
	}
	c.Discreet = c.Discreet || limit.Discreet
	c.Privacy.Terms = append(slices.Clip(c.Privacy.Terms), limit.Privacy.termsMissingFrom(c.Privacy)...)
	if limit.Privacy.Classifier == ClassifierEmbeddings {
		c.Privacy.Classifier = ClassifierEmbeddings
	}
	c.Sentences = c.Sentences.noLooserThan(limit.Sentences)
	c.Matter, c.Tools = c.Matter.noLooserThan(limit.Matter), c.Tools.noLooserThan(limit.Tools)
	c.Agents = c.Agents.noLooserThan(limit.Agents)
	var rooms []Room
	for _, r := range c.Rooms {
		if i := limit.RoomIndex(r.Name); i >= 0 {
			rooms = append(rooms, r.noLooserThan(limit.Rooms[i]))
		}
	}
	if c.Rooms = rooms; len(rooms) == 0 { // a house needs one
		c.Rooms = slices.Clone(limit.Rooms)
	}
	return c
}

func (r Room) noLooserThan(limit Room) Room {
	if opensMore(limit.Comforts, r.Comforts) {
		r.Comforts = limit.Comforts
	}
	r.Headphones = r.Headphones && limit.Headphones && r.Speaker == limit.Speaker // another speaker may be a loud one
	if r.Camera != "" {
		r.Camera = limit.Camera
	}
	r.DoorCamera = limit.DoorCamera
	if r.Satellite != "" {
		r.Satellite = limit.Satellite
	}
	if hidesMore(limit.Masks, r.Masks) {
		r.Masks = limit.Masks
	}
	if hidesMore(limit.DoorMasks, r.DoorMasks) {
		r.DoorMasks = limit.DoorMasks
	}
	return r
}

func (p Privacy) termsMissingFrom(other Privacy) []string {
	kept := map[string]bool{}
	for _, term := range other.Terms {
		kept[term] = true
	}
	return slices.DeleteFunc(slices.Clone(p.Terms), func(term string) bool { return kept[term] })
}

func opensMore(before, after string) bool {
	comforts := []string{ComfortsNobody, ComfortsMembers, ComfortsAnyone}
	return slices.Index(comforts, after) > slices.Index(comforts, before)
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
