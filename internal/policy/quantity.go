package policy

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

const (
	// minSize catches a forgotten unit: "memory: 4096" is not meant in bytes.
	minSize      = 1 << 20
	maxCount     = 1e12
	maxCIRepairs = 100
)

func parseSize(s string) (int64, error) {
	size, err := humanize.ParseBytes(s)
	// The library drops commas, and would read 1,5GiB as 15 GiB.
	if err != nil || strings.Contains(s, ",") || size < minSize || size > math.MaxInt64 {
		return 0, fmt.Errorf("%.60q is not a size of 1MiB or more; write one such as 512MiB or 1.5GiB", s)
	}
	return int64(size), nil
}

var unitWords = regexp.MustCompile(`(h)(?:ou)?rs?|(m)in(?:ute)?s?|(s)ec(?:ond)?s?|\s`)

func parseDuration(s string) (time.Duration, error) {
	d, err := time.ParseDuration(unitWords.ReplaceAllString(strings.ToLower(s), "$1$2$3"))
	if err != nil || d <= 0 {
		return 0, fmt.Errorf("%.60q is not a length of time above zero; write one such as 90s, 15m or 1h30m", s)
	}
	return d, nil
}

// A point needs a suffix, since 5.000 is five thousand to many people.
var countForm = regexp.MustCompile(`^(?:(\d+|\d{1,3}(?:[,_ ]\d{3})+)|(\d+(?:\.\d{1,2})?) ?([km]))$`)

func parseCount[T int | int64](s string) (T, error) {
	if m := countForm.FindStringSubmatch(strings.ToLower(s)); m != nil {
		digits := withoutGrouping(m[1] + m[2])
		exponent := map[string]string{"k": "e3", "m": "e6"}[m[3]]
		if count, err := strconv.ParseFloat(digits+exponent, 64); err == nil && count >= 1 && count <= maxCount {
			return T(count), nil
		}
	}
	return 0, fmt.Errorf("%.60q is not a whole number from 1 to a trillion; write one such as 100, 500k or 5M", s)
}

func withoutGrouping(digits string) string {
	return strings.NewReplacer(",", "", "_", "", " ", "").Replace(digits)
}

func parseRepairs(s string) (*int, error) {
	count, err := strconv.Atoi(s)
	if err != nil || count < 0 || count > maxCIRepairs {
		return nil, fmt.Errorf("%.60q is not a whole number from 0 to %d; write one such as 2, or 0 for no repairs", s, maxCIRepairs)
	}
	return &count, nil
}

func parseSwitch(s string) (*bool, error) {
	switch strings.ToLower(s) {
	case "true", "yes", "on":
		return new(true), nil
	case "false", "no", "off":
		return new(false), nil
	}
	return nil, fmt.Errorf("%.60q is neither true nor false; write one of the two", s)
}
