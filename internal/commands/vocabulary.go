package commands

// A role is the part that a phrase plays in a command.
type role uint8

const (
	unknown role = iota

	courtesy // may stand anywhere, and adds nothing
	request  // "can you": an order follows
	wish     // "I want": an order or a wanted state follows
	asking   // begins a question
	copula   // "is": begins a question, or makes a remark
	subject  // begins a remark or a reason
	joiner   // "and"
	also     // "too"
	blocker  // a negation, a condition, a time or reported speech: never part of an order for now

	verb       // value: the operation
	participle // "turned": part of an order only after a wish
	particle   // on, off, up, down
	state      // "locked"
	direction  // "dimmer", "raise"; value: up or down
	comparison // more, less
	size       // "a bit"
	degree     // "half"; value: a percentage
	property   // what is set or asked about
	colour
	shade // a white; value: kelvin
	vague // asks for a colour, and names none
	number
	unit

	kind  // "lamp"
	name  // of a device in this house
	place // an area or floor of this house
	scope // here, everywhere, all
	hint  // narrows the devices down, if any is called so
	pronoun
	article
	preposition
	filler
)

// An entry gives phrases a meaning. In a value, "down/brightness" adds what the operation is about.
type entry struct {
	role    role
	value   string
	phrases string
}

// A phrase that may be a noun or a verb is listed as a kind; here is what it means as a verb.
var nounVerbs = map[string]string{"lock": "lock", "switch": "set", "vacuum": "clean", "hoover": "clean", "light": "on", "heat": "on"}

var grammar = []entry{
	{courtesy, "please", "please, kindly, pretty please, if you please, if you would, if you could, if you can, if you do not mind, if possible, if it is possible, if that is ok, if that is okay, would be nice, would be great"},
	{courtesy, "", `hey, hi, hello, ok, okay, alright, all right, oh, so, um, uh, er, erm, well, yo, thanks, thank you, cheers, just, now,
		right now, right away, straight away, at once, immediately, quickly, quick, asap, for me, for us, go ahead, go ahead and, actually,
		do me a favor, do me a favour, can you do me a favor, can you do me a favour, good morning, good evening, good night, excuse me, maybe, possibly, for now, already, again,
		assistant, computer, jarvis, alexa, google, siri, cortana, olly, buddy, dear`},
	{request, "", `can you, could you, would you, will you, can we, could we, shall we, let us, would you be able to, is it possible to,
		would it be possible to, do you think you could, i want you to, i need you to, i would like you to, i would like for you to,
		i would love you to, it would be good if you, it would be great if you, it would be nice if you, it will be good if you, try to,
		i want to, i would like to, i would love to, i wish to, want to, time to, it is time to, help me, help me to, how about we, how about you, be sure to, i request you to, i am asking you to, i ask you to, you can, make sure to`},
	{request, "mind", "would you mind, do you mind"},
	{wish, "", `i want, i need, i would like, i would love, i would prefer, i could use, we need, we want, can i have, can i get, could i have,
		could i get, may i have, can we have, can we get, could we have, could we get, give me, give us, get me, let there be, let us have,
		i want to have, i would like to have, want to have, i want to see, i would like to see, want, need, make sure, provide`},
	{wish, "passive", "can, could"},
	{wish, "lights", "i need to, we need to, need to"},
	{wish, "needs", "need to be, could stand to be"},
	{asking, "", `what, which, how, how many, how much, who, where, tell me, show me, let me know, do you know, check, check on, check if,
		check whether, tell me if, tell me whether, see if, do you know if, do you know whether, let me know whether, i want to know, i would like to know`},
	{asking, "either", "on or off, open or closed, open or shut, locked or unlocked"},
	{asking, "past", "did i, did you, did we, have i, have you, have we, did anyone, did someone"},
	{asking, "also", "what about, how about"},
	{copula, "", "is, are, am, is there, are there, do i have, do we have, does"},
	{subject, "", "i, i am, we, we are, it is, that is, they are, there is, because, so that, so i, so we, since"},
	{subject, "reason", `i can not see, can not see, i can not see anything, i can not see a thing, i can not hear, i can barely see, i can hardly see,
		i can not read, i am going to bed, i am going to sleep, i am off to bed, i am leaving, i am home, i am back, i am awake, i am tired, i am sleepy,
		i want to sleep, i want to read, i need to sleep, i need to see, i need to read, time for bed, time to sleep, it is time for bed, it is time to sleep,
		it is bedtime, my eyes hurt, to read, to see, to sleep, to relax, to study, to watch, for reading, for sleeping, for bed, for a movie, for the movie`},
	{joiner, "", "and, then, and then, plus, as well as"},
	{also, "", "too, also, as well, same, the same, do the same, likewise"},
	{blocker, "negation", `not, no, never, nor, neither, none, nothing, nobody, without, except, but, instead of, rather than, apart from,
		other than, besides, excluding, aside from, leaving, sparing, barring, avoid, refrain, kidding, joking, cancel, forget, wait, or, minus, negative`},
	{blocker, "condition", `if, unless, when, whenever, once, while, until, till, before, after, as soon as, as long as, so long as, in case, provided, assuming, suppose, supposing, providing, hypothetically,
		imagine, pretend, whether, else, otherwise, should, would, might, must, will, shall, why, during, automatically`},
	{blocker, "time", `later, delay, delayed, countdown, soon, afterward, eventually, shortly, momentarily, presently, someday, sometime, overnight, hourly, weekly, periodically, nightfall, daybreak, tomorrow, tonight, today, yesterday, morning, afternoon, evening, night, noon, midday,
		midnight, sunset, sunrise, sundown, dusk, dawn, bedtime, o'clock, pm, second, sec, minute, hour, day, week, weekend, weekday,
		month, year, moment, daily, nightly, everyday, always, usually, often, sometimes, earlier, ago, time, timer, schedule, in a bit,
		in a little, in a few, at half, at a quarter, at dark, at quarter, monday, tuesday, wednesday, thursday, friday, saturday, sunday, breakfast, lunch, dinner`},
	{blocker, "report", `say, said, saying, tell, told, ask, asked, remind, remember, write, wrote, note, text, called, named, spell, translate, mean,
		heard, shouted, yelled, thought, think, he, she, they, you, someone, somebody, was, were, had, has, did, do, buy, order, sing`},
	{pronoun, "", "it, them, that, this, these, those, that one, this one, things"},
	{article, "", "the, my, our, your, its, their, some, any, either"},
	{article, "a", "a, an"},
	{preposition, "", "in, inside, of, for, near, next to, beside, over, above, under, within, throughout, around, that are, that is in, with, using"},
	{preposition, "to", "to, into, onto, as"},
	{preposition, "at", "at"},
	{preposition, "by", "by"},
	{preposition, "from", "from"},
	{filler, "", `be, back, instead, even, very, really, only, current, currently, still, setting, mode, level, position, value, status, state,
		condition, amount, output, control, device, nice, nicer, possible, slowly, gently, gradually, way, like, me, us, reading, completely, entirely, totally,
		single, come, shine, appear, become, environment, surroundings, area, range, better, enough, about, roughly, approximately, exactly, simply, capacity, type, sort, kind, item, system, themed, theme`},
	{scope, "here", "here, in here, this room, the room, my room, room, this area, this space, this place, the place, current room, around me, the room i am in"},
	{scope, "everywhere", `everywhere, house, home, apartment, flat, my place, every room, all rooms, all the rooms, all over, indoor, interior`},
	{scope, "all", "all, every, each, both, whole, entire, all of them"},
}

var operations = []entry{
	{verb, "set", "turn, set, put, make, bring, get, have, flip, flick, shift, move, take, pull, push, roll, keep, leave, go, use, bump, crank, kick, dial, tone, give, let, apply, select, choose, pick, throw, try, amp, pump, jack, ramp, scale, knock"},
	{verb, "change", "change, adjust, alter, modify, convert, swap, vary, update, switch up, change up, mix up, transition, transform, replace, customize, cycle, alternate, rotate, randomize, randomise, recolor, recolour"},
	{verb, "power", "power, fire, boot"},
	{verb, "on", "activate, enable, engage"},
	{verb, "on/brightness", "illuminate, relight"},
	{verb, "off", "deactivate, disable, disengage, kill, cut, extinguish, douse, disconnect, shutdown, shutoff"},
	{verb, "off/brightness", "remove, black out, get rid of, blow out, snuff out"},
	{verb, "toggle", "toggle"},
	{verb, "toggle/brightness", "hit"},
	{verb, "start", "start, begin, initiate, launch, run, execute, trigger"},
	{verb, "stop", "stop, halt, end"},
	{verb, "open", "open"},
	{verb, "close", "close, shut, draw"},
	{verb, "lock", "bolt, lock up"},
	{verb, "unlock", "unlock, unbolt, unlatch"},
	{verb, "arm", "arm"},
	{verb, "disarm", "disarm"},
	{verb, "press", "press"},
	{verb, "pause", "pause"},
	{verb, "play", "play, resume, unpause, continue"},
	{verb, "next", "next, skip, forward"},
	{verb, "previous", "previous, last, go back, skip back, replay, rewind"},
	{verb, "mute", "mute, silence"},
	{verb, "unmute", "unmute"},
	{verb, "clean", "clean, sweep, mop, clean up"},
	{verb, "mow", "mow"},
	{verb, "dock", "dock, return, send, recall, base, charging station, go home"},
	{participle, "set", "turned, switched, made, turning, switching, making, putting, left"},
	{participle, "change", "changed, adjusted, changing, adjusting"},
	{participle, "down/brightness", "dimmed, dimming, darkened"},
	{participle, "up/brightness", "brightened, brightening"},
	{participle, "down", "lowered, reduced, decreased, lowering"},
	{participle, "up", "raised, increased, raising"},
	{participle, "open", "opening"},
	{participle, "close", "closing"},
	{participle, "lock", "locking"},
	{participle, "unlock", "unlocking"},
	{particle, "on", "on"},
	{particle, "off", "off, out"},
	{particle, "up", "up"},
	{particle, "down", "down"},
	{state, "open", "opened, ajar"},
	{state, "closed", "closed"},
	{state, "locked", "locked, bolted"},
	{state, "unlocked", "unlocked, unbolted"},
	{state, "armed", "armed"},
	{state, "disarmed", "disarmed"},
	{state, "on", "running, active, lit, occupied, detected, triggered, tripped, wet, charging, connected, plugged in"},
	{state, "off", "inactive, clear, unoccupied, dry, disconnected, unplugged"},
	{state, "playing", "playing"},
	{state, "away", "away"},
	{state, "night", "night mode, for the night"},
	{state, "home", "stay, home mode"},
	{verb, "up", "raise, increase, boost, lift, enhance, intensify, amplify, elevate, add, improve, rise, heighten, augment, step up, turnup"},
	{verb, "down", "lower, decrease, reduce, drop, lessen, diminish, weaken, attenuate, subdue, taper, cut back, cut back on, cut down on, scale back, dial back, dampen"},
	{verb, "up/brightness", "brighten, lighten, undim, enlighten"},
	{verb, "down/brightness", "dim, darken, soften, fade, dull"},
	{verb, "up/speed", "speed up"},
	{verb, "down/speed", "slow"},
	{verb, "down/volume", "quieten"},
	{verb, "up/temperature", "warm up, heat up"},
	{verb, "down/temperature", "cool down"},
	{verb, "max", "maximize, maximise, max out"},
	{verb, "min", "minimize, minimise"},
	{direction, "up", "higher, stronger, intense, strong, powerful"},
	{direction, "down", "softer, soft, weaker, subdued, gentler"},
	{direction, "up/brightness", "brighter, bright, lighter, well lit, better lit, lit up, visible, brightly, harsh, glaring, shiny, luminous, brilliant, clearer"},
	{direction, "down/brightness", "dimmer, darker, dark, duller, darkness, dimly, dimly lit, gloomy, faint, fainter"},
	{direction, "up/volume", "louder, loud"},
	{direction, "down/volume", "quieter, quiet"},
	{direction, "up/speed", "faster"},
	{direction, "down/speed", "slower"},
	{direction, "up/temperature", "warmer, warm, hotter, hot"},
	{direction, "down/temperature", "cooler, cool, colder, cold, chilly"},
	{comparison, "more", "more, further, extra, additional"},
	{comparison, "less", "less, fewer, not so, not as, not quite so"},
}

var values = []entry{
	{size, "small", "bit, little, slightly, tad, touch, notch, somewhat, smidge, tiny, step, one notch, one level, one step"},
	{size, "large", "lot, much, considerably, significantly"},
	{size, "whole", "all the way, fully, as possible, as you can, as it goes, as they go, as it can go, as they can go"},
	{degree, "100", "max, maximum, full, fullest, highest, high, brightest, loudest, fastest, full blast, top speed"},
	{degree, "75", "three quarters"},
	{degree, "50", "half, halfway, medium, middle, mid, moderate"},
	{degree, "25", "low, quarter"},
	{degree, "1", "min, minimum, lowest, dimmest, darkest, quietest, slowest, minimal"},
	{property, "brightness", "brightness, intensity, luminosity, illumination, glow, dimness, strength, visibility, wattage, glare, dimmer switch, lumen, opacity"},
	{property, "colour", "color, colour, colored, coloured, toned, tinted, hued, hue, tint, color scheme, colour scheme"},
	{property, "white", "color temperature, colour temperature, color temp, colour temp, warmth"},
	{property, "temperature", "temperature, temp"},
	{property, "humidity", "humidity, humid"},
	{property, "volume", "volume, sound, loudness"},
	{property, "speed", "speed"},
	{shade, "1900", "candlelight, candle"},
	{shade, "2700", "warm white, soft white"},
	{shade, "4000", "cool white, cold white, neutral white, neutral, natural"},
	{shade, "6500", "daylight, daylight white"},
	{colour, "gray", "grey"},
	{colour, "purple", "lilac"},
	{colour, "pink", "rose, rosy"},
	{colour, "orange", "amber"},
	{colour, "gold", "golden"},
	{colour, "red", "redder, reddish, scarlet"},
	{colour, "blue", "bluer, bluish"},
	{vague, "", `different, new, another, other, random, something, something else, romantic, cozy, cosy, relaxing, calm, calming, soothing, mellow,
		vibrant, colorful, colourful, festive, pastel, ambient, party, disco, favorite, favourite, multi, multicolor, multicolored, rainbow, pale, deep,
		normal, regular, default, original, pretty, fun, happy, cheerful, pleasant, comfortable, relaxed, vivid, neon`},
	{vague, "/colour", "mood, ambiance, ambience, atmosphere, night light"},
	{unit, "percent", "percent, percentage, points"},
	{unit, "degrees", "degree, celsius, fahrenheit, centigrade, c, f"},
	{unit, "kelvin", "kelvin, k"},
}

var devices = []entry{
	{kind, "light", "light, lighting, lightning, lamp, bulb, light bulb, lite, led, hue light, hue lamp, hue bulb, chandelier, sconce, spotlight, light switch, light fixture"},
	{kind, "switch", "switch, plug, socket, outlet, plug socket, power socket, power point, plug point, relay"},
	{kind, "fan", "fan"},
	{kind, "cover", "cover"},
	{kind, "blind", "blind, shade, curtain, drape, shutter, awning, window blind, window shade, roller blind"},
	{kind, "window", "window, skylight"},
	{kind, "door", "door"},
	{kind, "garage", "garage door"},
	{kind, "gate", "gate"},
	{kind, "lock", "lock, door lock, deadbolt"},
	{kind, "valve", "valve"},
	{kind, "button", "button"},
	{kind, "alarm_control_panel", "alarm, alarm system, security system, security alarm, burglar alarm, alarm panel"},
	{kind, "climate", "thermostat, heating, heat, heater, furnace, radiator, air conditioning, air conditioner, aircon, ac, hvac, cooling"},
	{kind, "media_player", "tv, television, telly, speaker, stereo, radio, player, media player"},
	{kind, "media_player/content", "music, media, song, track, audio, playback, episode, video, movie"},
	{kind, "vacuum", "vacuum, vacuum cleaner, hoover, roomba, robovac, cleaner"},
	{kind, "vacuum/content", "vacuuming, hoovering, cleaning, floor, carpet"},
	{kind, "lawn_mower", "mower, lawn mower"},
	{kind, "lawn_mower/content", "mowing, lawn, grass"},
	{kind, "scene", "scene, script, routine"},
	{kind, "weather", "weather, forecast, weather forecast"},
	{kind, "sensor", "sensor, detector"},
	{kind, "person", "anyone, anybody, everyone, everybody, people"},
	{kind, "everything", "everything"},
	{hint, "", "smart, robot, robotic, electric, automatic, wifi, philips, wemo, main, overhead, ceiling, big, tube, damn, darn, bloody, stupid, remaining, existing, present, nearest, closest, nearby, available"},
}

// Rooms that go by several names: any stands for the one that the house has.
var sameRooms = []string{
	"hall, hallway, corridor, entryway, foyer",
	"living room, lounge, sitting room, front room, drawing room, living area",
	"bathroom, washroom, restroom, toilet, bath",
	"office, study",
	"basement, cellar",
	"garden, yard, back yard",
	"outside, outdoor, exterior",
}
