package errands

import "math"

const (
	secondsInDay    = 24 * 3600
	longestDuration = 366 * secondsInDay
)

var unitSeconds = map[string]float64{
	"second": 1, "seconds": 1, "sec": 1, "secs": 1, "minute": 60, "minutes": 60, "min": 60, "mins": 60,
	"hour": 3600, "hours": 3600, "hr": 3600, "hrs": 3600, "day": secondsInDay, "days": secondsInDay,
	"week": 7 * secondsInDay, "weeks": 7 * secondsInDay,
}

func durationSlot(param string) pattern {
	return func(r *reader, i int, next func(int) bool) bool {
		seconds, end := r.duration(i)
		return end > i && r.holding(param, seconds, end, next)
	}
}

// duration reads "an hour and a half" or "1 hour 5 minutes". Where there is none, end is start.
func (u utterance) duration(start int) (seconds, end int) {
	total, last := 0.0, math.Inf(1)
	for end = start; ; {
		i := end
		if end > start {
			i = u.past(end, "and")
		}
		n, after := u.amount(i)
		unitAt := u.past(after, "more", "extra")
		if unit := unitSeconds[u.at(unitAt)]; after > i && 0 < unit && unit < last {
			total, last, end = total+n*unit, unit, unitAt+1
			continue
		}
		if part, after := u.fraction(i); end > start && after > i {
			total, end = total+part*last, after
		} else if n, after := u.whole(end, 1, 59); after > end && (last == 3600 || last == 60) {
			total, end = total+float64(n)*last/60, after // "an hour twenty"
		}
		break
	}
	if total < 1 || total > longestDuration {
		return 0, start
	}
	return int(math.Round(total)), end
}

// amount reads what stands before a unit.
func (u utterance) amount(i int) (n float64, end int) {
	if part, end := u.fraction(i); end > i {
		return part, u.past(end, "of an", "of a", "an", "a")
	}
	if end := u.past(i, "a couple of", "a couple", "couple of"); end > i {
		return 2, end
	}
	if n, end := u.number(i); end > i {
		and := u.past(end, "and")
		if part, after := u.fraction(and); after > and {
			return n + part, after
		}
		return n, end
	}
	if u.at(i+1) == "second" { // "a second timer" is one more
		return 0, i
	}
	return 1, u.past(i, "a", "an", "another")
}

func (u utterance) fraction(i int) (part float64, end int) {
	if end := u.past(i, "half", "a half", "one half", "1/2"); end > i {
		return 0.5, end
	}
	if end := u.past(i, "three quarters", "3 quarters", "3/4"); end > i {
		return 0.75, end
	}
	return 0.25, u.past(i, "quarter", "a quarter", "one quarter", "1/4")
}
