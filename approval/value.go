package approval

import (
	"encoding/json"
	"math"
	"reflect"
	"strconv"

	"github.com/shopspring/decimal"
)

const (
	maxActionBytes = 16 << 20
	maxDepth       = 64
	// Arithmetic on 1e999999999 would never end. This leaves room for every float64.
	maxDigits = 400
)

var (
	errTooDeep   = badAction("it is nested over the limit of %d levels", maxDepth)
	errTooLarge  = badAction("it is over the limit of 16 MiB")
	errBadNumber = badAction("a number is malformed, not finite or over %d digits long", maxDigits)
)

// A budget bounds a walk over values that may contain or repeat themselves.
type budget struct{ depth, values int }

func (b *budget) enter() error {
	b.depth++
	b.values++
	switch {
	case b.depth > maxDepth:
		return errTooDeep
	case b.values > maxActionBytes/2:
		return errTooLarge
	}
	return nil
}

func (b *budget) leave() { b.depth-- }

// plain copies a value into the few types listed at Action.Params, so that equal values have one form.
func plain(value any, b *budget) (any, error) {
	if err := b.enter(); err != nil {
		return nil, err
	}
	defer b.leave()
	switch v := value.(type) {
	case nil, bool, string, int:
		return value, nil
	case json.Number:
		return plainNumber(string(v))
	case decimal.Decimal:
		return plainDecimal(v)
	}
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.String:
		return v.String(), nil
	case v.Kind() == reflect.Bool:
		return v.Bool(), nil
	case v.CanInt():
		return plainNumber(strconv.FormatInt(v.Int(), 10))
	case v.CanUint():
		return plainNumber(strconv.FormatUint(v.Uint(), 10))
	case v.CanFloat():
		return plainNumber(strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()))
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		return plainList(v, b)
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return plainObject(v, b)
	}
	return nil, badAction("a parameter of type %T is no JSON value", value)
}

func plainList(v reflect.Value, b *budget) (_ any, err error) {
	list := make([]any, v.Len())
	for i := range list {
		if list[i], err = plain(v.Index(i).Interface(), b); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func plainObject(v reflect.Value, b *budget) (_ any, err error) {
	object := make(map[string]any, v.Len())
	for entry := v.MapRange(); entry.Next(); {
		if object[entry.Key().String()], err = plain(entry.Value().Interface(), b); err != nil {
			return nil, err
		}
	}
	return object, nil
}

func plainNumber(text string) (any, error) {
	if whole, err := strconv.Atoi(text); err == nil {
		return whole, nil
	}
	number, err := parseDecimal(text)
	if err != nil {
		return nil, err
	}
	return plainDecimal(number)
}

// plainDecimal returns the simplest type that holds the number exactly.
func plainDecimal(number decimal.Decimal) (any, error) {
	if !bounded(number) {
		return nil, errBadNumber
	}
	text := number.String()
	if whole, err := strconv.Atoi(text); err == nil {
		return whole, nil
	}
	if f, err := strconv.ParseFloat(text, 64); err == nil && !number.IsInteger() && formatFloat(f) == text {
		return f, nil
	}
	return json.Number(text), nil
}

func formatFloat(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func parseDecimal(text string) (decimal.Decimal, error) {
	if len(text) > 2*maxDigits+3 {
		return decimal.Zero, errBadNumber
	}
	number, err := decimal.NewFromString(text)
	if err != nil || !bounded(number) {
		return decimal.Zero, errBadNumber
	}
	return number, nil
}

// bounded reports whether the number has at most maxDigits on each side of the point.
func bounded(number decimal.Decimal) bool {
	exponent := int(number.Exponent())
	return math.Abs(float64(exponent)) <= maxDigits && number.NumDigits()+exponent <= maxDigits
}
