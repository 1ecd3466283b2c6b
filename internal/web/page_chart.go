package web

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// chart is stacked bars, one for each day. Its coordinates are percentages, so it fits any width
// while its labels keep their size.
type chart struct {
	Title  string
	Series []chartSeries
	Bars   []chartBar
	Levels []chartLabel
	Dates  []chartLabel
	// Rows are the same numbers as a table, without the days on which nothing happened.
	Rows [][]string
}

type chartSeries struct {
	Name, Tone string
	values     []float64
}

type chartBar struct {
	X, Y, Width, Height percent
	Tone, Label         string
}

type chartLabel struct {
	At           percent
	Text, Anchor string
}

type percent float64

func (p percent) String() string { return fmt.Sprintf("%.2f%%", float64(p)) }

// drawChart takes a value for each date in each series. The scale is at least 0 to leastTop.
func drawChart(title string, dates []time.Time, leastTop float64, format func(float64) string, series ...chartSeries) chart {
	c, totals := chart{Title: title, Series: series}, make([]float64, len(dates))
	for _, s := range series {
		for day, value := range s.values {
			totals[day] += value
		}
	}
	top := roundScale(max(slices.Max(totals), leastTop))
	c.Levels = []chartLabel{{At: 0, Text: format(top)}, {At: 50, Text: format(top / 2)}, {At: 100, Text: format(0)}}
	last := len(dates) - 1
	c.Dates = []chartLabel{{0, shortDate(dates[0]), "start"}, {100, shortDate(dates[last]), "end"}}
	slot := 100 / percent(len(dates))
	c.Dates = append(c.Dates, chartLabel{slot * (percent(last/2) + 0.5), shortDate(dates[last/2]), "middle"})
	for day, date := range dates {
		if totals[day] == 0 {
			continue
		}
		row, y := []string{shortDate(date)}, percent(100)
		for _, s := range series {
			value := s.values[day]
			row = append(row, format(value))
			if height := percent(100 * value / top); height > 0 {
				y -= height
				label := fmt.Sprintf("%s: %s %s", shortDate(date), s.Name, format(value))
				c.Bars = append(c.Bars, chartBar{slot * (percent(day) + 0.15), y, slot * 0.7, height, s.Tone, label})
			}
		}
		c.Rows = append(c.Rows, row)
	}
	return c
}

// roundScale rounds up to a number whose half is round too.
func roundScale(highest float64) float64 {
	magnitude := math.Pow(10, math.Floor(math.Log10(highest)))
	// The tolerance keeps shares that add up to a hair over 100 on a scale of 100.
	steps := math.Ceil(highest/magnitude - 1e-9)
	if steps > 1 {
		steps += math.Mod(steps, 2)
	}
	return steps * magnitude
}

func shortDate(date time.Time) string { return date.Format("2 Jan") }
