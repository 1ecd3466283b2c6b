package policy

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

// maxCost is where a request's cost stops growing, so that no usage that a
// server reports can overflow it, or a sum of such costs. It is above every cap.
const maxCost = 1e9 * Dollar

// A Price is for a million tokens.
type Price struct {
	Input, CacheRead, CacheWrite, Output Money

	// Some models bill a whole request at a dearer price once its prompt has more than longAbove tokens.
	longAbove int64
	long      *Price
}

// Of returns the cost of one request, rounded up. Input excludes cached tokens.
// The tier depends on the request, so add up costs, not tokens.
func (p Price) Of(input, cacheRead, cacheWrite, output int64) Money {
	if p.long != nil && float64(input)+float64(cacheRead)+float64(cacheWrite) > float64(p.longAbove) {
		p = *p.long
	}
	const million = 1_000_000
	sum := big.NewInt(million - 1)
	add := func(tokens int64, rate Money) {
		sum.Add(sum, new(big.Int).Mul(big.NewInt(max(tokens, 0)), big.NewInt(int64(rate))))
	}
	add(input, p.Input)
	add(cacheRead, p.CacheRead)
	add(cacheWrite, p.CacheWrite)
	add(output, p.Output)
	if sum.Div(sum, big.NewInt(million)).Cmp(big.NewInt(int64(maxCost))) > 0 {
		return maxCost
	}
	return Money(sum.Int64())
}

// Price returns the price of model, named as in DRAFTPROOF_MODEL: the operator's, or else the built-in one.
func (p *Policy) Price(model string) (Price, bool) {
	model = strings.ToLower(model)
	undated := modelDate.ReplaceAllString(model, "")
	for _, name := range []string{model, undated} {
		if price, ok := p.prices[name]; ok {
			return price, true
		}
	}
	return listPrice(undated)
}

var (
	modelName = regexp.MustCompile(`^(anthropic|openai|compatible)/[^*]+$`)
	modelDate = regexp.MustCompile(`-20\d\d-?\d\d-?\d\d$`)
)

func parseModel(s string) (string, error) {
	if model := strings.ToLower(s); modelName.MatchString(model) {
		return model, nil
	}
	return "", fmt.Errorf("%.60q is not one model's name; write it as in DRAFTPROOF_MODEL: anthropic/ID, openai/ID or compatible/ID", s)
}

func prices(n *node) (map[string]Price, error) {
	fields, err := mapping(n, "compatible/ID: {input: 0.50, output: 2}")
	if err != nil {
		return nil, err
	}
	byModel := make(map[string]Price, len(fields))
	for _, f := range fields {
		model, err := textAs(parseModel)(f.key)
		if err != nil {
			return nil, err
		}
		if _, ok := byModel[model]; ok {
			return nil, f.key.errorf("%.60q has a price already; keep one of the two", f.key.text)
		}
		if byModel[model], err = readPrice(f.value); err != nil {
			return nil, err
		}
	}
	return byModel, nil
}

func readPrice(n *node) (p Price, _ error) {
	err := keys{
		"input":       into(&p.Input, textAs(parseMoney)),
		"cache_read":  into(&p.CacheRead, textAs(parseMoney)),
		"cache_write": into(&p.CacheWrite, textAs(parseMoney)),
		"output":      into(&p.Output, textAs(parseMoney)),
	}.read(n)
	if err != nil {
		return p, err
	}
	if n.get("input").null || n.get("output").null {
		return p, n.errorf("a price needs input and output, in dollars for a million tokens; write it as {input: 0.50, output: 2}")
	}
	// What is left out errs on the dear side: no discount for reading, and the usual quarter more for writing.
	if n.get("cache_read").null {
		p.CacheRead = p.Input
	}
	if n.get("cache_write").null {
		p.CacheWrite = p.Input + p.Input/4
	}
	return p, nil
}
