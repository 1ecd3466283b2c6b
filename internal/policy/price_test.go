package policy

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestMoneyAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]Money{
		"5": 5 * Dollar, "0.50": 50 * Cent, ".5": 50 * Cent, "$5": 5 * Dollar, "$ 5": 5 * Dollar, "5 usd": 5 * Dollar,
		"$1,000.25": 1000*Dollar + 25*Cent, "0.000001": 1, "0": 0, "010": 10 * Dollar, "999999999.999999": maxCost - 1,
	} {
		if got, err := parseMoney(typed); got != want || err != nil {
			t.Errorf("%s: got %d, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"$", "USD", "-1", "0,50", "0,500", "1.000,50", "€5", "1e3", "NaN", "0.0000001", "1000000000", "1,000,000,000"} {
		_, err := parseMoney(typed)
		wantError(t, typed, err, "write one such as")
	}
}

func TestMoneyIsShownInCents(t *testing.T) {
	for amount, want := range map[Money]string{
		0: "$0.00", 1: "<$0.01", Cent - 1: "<$0.01", Cent: "$0.01", 844_999: "$0.84", 845_000: "$0.85", 9_995_000: "$10.00",
	} {
		if got := amount.String(); got != want {
			t.Errorf("%d: got %s, want %s", amount, got, want)
		}
	}
}

func TestCostOfARequest(t *testing.T) {
	p := mustParse(t, samplePolicy)
	for _, c := range []struct {
		model                                string
		input, cacheRead, cacheWrite, output int64
		want                                 Money
	}{
		{"anthropic/claude-sonnet-5", 1000, 100_000, 4000, 500, 2000 + 20_000 + 10_000 + 5000},
		{"Anthropic/claude-haiku-4-5-20251001", 0, 1, 0, 0, 1},
		{"anthropic/claude-haiku-4-5", 0, 0, 0, 0, 0},
		{"anthropic/claude-haiku-4-5", -1e6, 0, 0, 1, 5},
		{"anthropic/claude-haiku-5-5", 0, 100_000, 0, 1000, 1000 + 500},
		{"anthropic/claude-haiku-5-5", 0, 100_000, 8, 1000, 5000 + 5 + 2500},
		{"openai/gpt-5.5-2026-04-23", 272_000, 0, 0, 1000, 1_360_000 + 30_000},
		{"openai/gpt-5.5", 272_000, 1, 0, 1000, 2_720_000 + 1 + 45_000},
		{"openai/gpt-5.5", math.MaxInt64, math.MaxInt64, math.MaxInt64, math.MaxInt64, maxCost},
		{"openai/gpt-5.4", 1e6, 1e6, 1e6, 1e6, 12*Dollar + 10*Cent},
		{"openai/gpt-5.4-2026-03-05", 1e6, 0, 0, 0, 2 * Dollar},
		{"compatible/Org/Coder:7b", 1e6, 1e6, 1e6, 1e6, (40 + 40 + 50 + 160) * Cent},
		{"compatible/local", 1e6, 1e6, 1e6, 1e6, 0},
	} {
		price, ok := p.Price(c.model)
		if got := price.Of(c.input, c.cacheRead, c.cacheWrite, c.output); !ok || got != c.want {
			t.Errorf("%+v: got %d millionths, %t", c, got, ok)
		}
	}
}

func TestNoPriceIsGuessed(t *testing.T) {
	for _, model := range []string{"", "claude-sonnet-5", "compatible/gpt-5.5", "anthropic/claude-sonnet-5-9", "openai/gpt-5.1-pro"} {
		if price, ok := Default().Price(model); ok {
			t.Errorf("%q: got %+v", model, price)
		}
	}
}

// A reservation relies on this.
func TestMoreTokensNeverCostLess(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		price, _ := Default().Price(rapid.SampledFrom([]string{"anthropic/claude-haiku-5-5", "openai/gpt-6-astra"}).Draw(t, "model"))
		var few, many [4]int64
		for i := range few {
			few[i] = rapid.Int64Range(0, 200_000).Draw(t, fmt.Sprint("few", i))
			many[i] = rapid.Int64Min(few[i]).Draw(t, fmt.Sprint("many", i))
		}
		if less, more := price.Of(few[0], few[1], few[2], few[3]), price.Of(many[0], many[1], many[2], many[3]); more < less || more > maxCost {
			t.Fatalf("%v cost %d, and %v cost %d", few, less, many, more)
		}
	})
}

func TestPriceErrors(t *testing.T) {
	for entries, want := range map[string]string{
		"gpt-5.5: {input: 1, output: 2}":                  "as in DRAFTPROOF_MODEL",
		"openai/*: {input: 1, output: 2}":                 "not one model's name",
		"openai/a: {input: 1}":                            "needs input and output",
		"openai/a: ":                                      "needs input and output",
		"openai/a: {input: -1, output: 2}":                "US dollars",
		"openai/a: {input: 1, output: 2}, OpenAI/A: {}":   "has a price already",
		"openai/a: {input: 1, output: 2, cached_read: 1}": `did you mean "cache_read"?`,
	} {
		_, err := Parse("policy.yml", []byte("prices: {"+entries+"}"))
		wantError(t, entries, err, "policy.yml:1: ", want)
	}
}
