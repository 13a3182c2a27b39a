package ear

import (
	"math/rand/v2"
	"strings"
)

// The sentences are made from these patterns, with a random choice wherever there are braces.
const (
	aRoom = "{office|kitchen|living room|bedroom|bathroom|hall|hall}"
	onOff = "{on|off}"

	orders = `turn ` + onOff + ` the ` + aRoom + ` {light|lights}{||| as well}
		{turn|switch} the ` + aRoom + ` {light|lights} ` + onOff + `
		{switch|turn} ` + onOff + ` {the lights|all the lights|the lights in the kitchen|the light in the hall}
		{kitchen lights|lights|hall light|bedroom light} ` + onOff + `
		{dim|brighten} the ` + aRoom + ` {light|lights}
		{set|turn} the ` + aRoom + ` lights to {red|blue|green|warm white|forty percent|seventy percent}
		{unlock|unlock|unbolt} the {front door|front door|door}{|| please}
		{lock|lock|bolt} the {front door|front door|door}{|| please}
		{open|close|shut} the {garage door|garage}
		{open|close} the {kitchen blinds|blinds}
		{turn on|turn off|stop|start} the {bedroom fan|fan}
		{pause|mute|unmute|resume|turn off|turn up|turn down} the TV
		{set the thermostat to sixty eight|set the heating to seventy two|make it warmer|make it cooler|turn the heat up|raise the temperature}
		{is the front door locked|is the garage door open|is the hall light on|which lights are on|what's the temperature|what's the weather|what time is it}
		{send|pay|transfer} {twenty|fifty|ninety|two hundred} dollars to {Sam|Alex|Mom}
		{what's my balance|read my mail|read my email|check my bank balance|how much money do I have}
		{I'm alone|turn off the microphone|stop listening|mic off|who am I|Secure off|never mind}
		{please|can you|could you} {unlock the front door|lock the front door|open the garage door|turn off the hall light}`

	remarks = `Jarvis {opened the garage door|unlocked the front door|turned off the hall light|locked the door} {yesterday|last night|this morning|for Sam}.
		{I told|She asked} Jarvis to {unlock the front door|open the garage door|turn off the lights}.
		Jarvis, {don't|do not|never} {unlock the front door|lock the front door|open the garage door|turn off the hall light}.
		{Sam|He|I|We} {opened the garage door|unlocked the front door|turned on the kitchen lights|bolted the front door}.
		{The front door is unlocked|The hall light is off|The whole house is dark|This arm hurts|I'm not alone|Jarvis opens the garage door|Don't unlock the door}.`
)

// sentences fills each pattern so many times, leaving out repeats.
func sentences(patterns string, times int, dress func(text string, random *rand.Rand) string) (all []string) {
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for range times {
		for pattern := range strings.Lines(patterns) {
			text := strings.TrimSpace(pattern)
			for strings.Contains(text, "{") {
				before, rest, _ := strings.Cut(text, "{")
				list, after, _ := strings.Cut(rest, "}")
				choices := strings.Split(list, "|")
				text = before + choices[random.IntN(len(choices))] + after
			}
			if text = dress(text, random); !seen[text] {
				seen[text], all = true, append(all, text)
			}
		}
	}
	return all
}

func addressed(text string, random *rand.Rand) string {
	if random.IntN(3) == 0 {
		return strings.ToUpper(text[:1]) + text[1:] + "."
	}
	return "Jarvis, " + text + "."
}

func asWritten(text string, _ *rand.Rand) string { return text }

func called(text string, _ *rand.Rand) string { return "Jarvis, " + text + "." }
