package query

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// ParseTime reads a time as people type it, in now's zone. A day, week, month or year stands for its start.
func ParseTime(text string, now time.Time) (time.Time, error) {
	p, err := parsePeriod(text, now)
	return p.start, err
}

// ParseUntil is like [ParseTime], but a day, week, month or year stands for its end, so that it is included.
func ParseUntil(text string, now time.Time) (time.Time, error) {
	p, err := parsePeriod(text, now)
	return p.end, err
}

type period struct{ start, end time.Time }

// span is a length on the calendar. The zero span is an instant.
type span struct{ months, days int }

var day, week, month, year = span{days: 1}, span{days: 7}, span{months: 1}, span{months: 12}

func (s span) add(at time.Time, times int) time.Time {
	return at.AddDate(0, times*s.months, times*s.days)
}

func (s span) from(start time.Time) period { return period{start, s.add(start, 1)} }

var (
	countOfUnits = regexp.MustCompile(`^(?:last |past )?(\d{1,4}|an?) ?(mo|months?|y|years?|w|weeks?|d|days?|hours?|hrs?|minutes?|mins?|seconds?|secs?|[hms])(?: ago)?$`)
	numericDate  = regexp.MustCompile(`^(\d{1,2})[/.-](\d{1,2})[/.-](\d{4})$`)
	timeOfDay    = regexp.MustCompile(`^(?:(.+?) )??(?:at )?(\d{1,2}:\d\d|\d{1,2}(?::\d\d)? ?[ap]m)( utc)?$`)
	ordinal      = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
)

func parsePeriod(text string, now time.Time) (period, error) {
	words := strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " "))), " ")
	words = strings.Replace(words, "past week", "7d", 1)
	if m := numericDate.FindStringSubmatch(words); m != nil {
		d, _ := strconv.Atoi(m[1])
		mo, _ := strconv.Atoi(m[2])
		if d != mo && d <= 12 && mo <= 12 {
			return period{}, fmt.Errorf("%q could have the day or the month first: write %s-%02d-%02d or %s-%02d-%02d", words, m[3], mo, d, m[3], d, mo)
		}
		words = fmt.Sprintf("%s-%d-%d", m[3], min(d, mo), max(d, mo))
	}
	for _, parse := range []func(string, time.Time) (period, bool){named, ago, dated, timed} {
		if p, ok := parse(words, now); ok {
			return p, nil
		}
	}
	return period{}, fmt.Errorf("%.60q is not a time: write 90m, 12h, 7d, yesterday, last week, monday, 2 Jan, 2027-01, 2027-01-31 or 2027-01-31T09:00:00Z", text)
}

func named(words string, now time.Time) (period, bool) {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	switch words {
	case "now":
		return period{now, now}, true
	case "today":
		return day.from(today), true
	case "yesterday":
		return day.from(day.add(today, -1)), true
	}
	name, isLast := strings.CutPrefix(strings.TrimPrefix(words, "this "), "last ")
	back := 0
	if isLast {
		back = 1
	}
	switch name {
	case "week":
		return week.from(week.add(day.add(today, -(int(now.Weekday())+6)%7), -back)), true
	case "month":
		return month.from(month.add(day.add(today, 1-now.Day()), -back)), true
	case "year":
		return year.from(year.add(day.add(today, 1-now.YearDay()), -back)), true
	}
	for i := range 7 {
		if date := day.add(today, -back-i); len(name) >= 3 && strings.HasPrefix(strings.ToLower(date.Weekday().String()), name) {
			return day.from(date), true
		}
	}
	return period{}, false
}

func ago(words string, now time.Time) (period, bool) {
	m := countOfUnits.FindStringSubmatch(words)
	if m == nil {
		length, err := time.ParseDuration(strings.TrimSuffix(words, " ago"))
		return span{}.from(now.Add(-length)), err == nil && length >= 0
	}
	count, err := strconv.Atoi(m[1])
	if err != nil {
		count = 1 // "a week ago"
	}
	unit := m[2][:1]
	if strings.HasPrefix(m[2], "mo") {
		unit = "mo"
	}
	if length, ok := map[string]span{"d": day, "w": week, "mo": month, "y": year}[unit]; ok {
		return span{}.from(length.add(now, -count)), true
	}
	length := map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour}[unit]
	return span{}.from(now.Add(-time.Duration(count) * length)), true
}

// maxWords is enough for "January 2 2027 at 5:30 pm utc".
const maxWords = 7

// timed is a time of day, today or on the day that stands before it.
func timed(words string, now time.Time) (period, bool) {
	m := timeOfDay.FindStringSubmatch(words)
	if m == nil || strings.Count(words, " ") > maxWords {
		return period{}, false
	}
	if m[3] != "" {
		now = now.UTC()
	}
	date, err := parsePeriod(cmp.Or(m[1], "today"), now)
	if err != nil || date != day.from(date.start) {
		return period{}, false
	}
	for _, layout := range []string{"15:04", "3pm", "3:04pm"} {
		if clock, err := time.Parse(layout, strings.ReplaceAll(m[2], " ", "")); err == nil {
			y, mo, d := date.start.Date()
			return span{}.from(time.Date(y, mo, d, clock.Hour(), clock.Minute(), 0, 0, now.Location())), true
		}
	}
	return period{}, false
}

func dated(words string, now time.Time) (period, bool) {
	words = strings.ToUpper(ordinal.ReplaceAllString(words, "$1"))
	for length, layouts := range map[span][]string{
		{}:    {time.RFC3339, "2006-1-2T15:04:05", "2006-1-2T15:04", "2006-1-2 15:04:05", "2006-1-2 15:04", "2006-1-2 15:04:05Z07:00"},
		day:   {"2006-1-2", "2006/1/2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan", "2 January", "Jan 2", "January 2"},
		month: {"2006-1", "Jan 2006", "January 2006", "Jan", "January"},
		year:  {"2006"},
	} {
		for _, layout := range layouts {
			if strings.Contains(layout, "2006") {
				if start, err := time.ParseInLocation(layout, words, now.Location()); err == nil {
					return length.from(start), true
				}
				continue
			}
			// Without a year it is the latest such date, which for 29 February may be eight years back.
			for back := range 9 {
				start, err := time.ParseInLocation(layout+" 2006", fmt.Sprint(words, " ", now.Year()-back), now.Location())
				if err == nil && !start.After(now) {
					return length.from(start), true
				}
			}
		}
	}
	return period{}, false
}
