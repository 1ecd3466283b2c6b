package policy

import "math"

// listPrice returns the provider's standard price for a model named in lower
// case and without a date. docs/configuration.md gives the sources and their date.
func listPrice(model string) (Price, bool) {
	switch model {
	case "anthropic/claude-fable-5-2", "anthropic/claude-mythos-5-2":
		return dollars(8, 0.20, 10, 40), true
	case "anthropic/claude-fable-5-1", "anthropic/claude-mythos-5-1":
		return dollars(10, 0.25, 12.50, 50), true
	case "anthropic/claude-fable-5", "anthropic/claude-mythos-5":
		return dollars(10, 1, 12.50, 50), true
	case "anthropic/claude-opus-5-6", "anthropic/claude-opus-5-5":
		return dollars(4, 0.20, 5, 20), true
	case "anthropic/claude-opus-5", "anthropic/claude-opus-4-8", "anthropic/claude-opus-4-7", "anthropic/claude-opus-4-6", "anthropic/claude-opus-4-5":
		return dollars(5, 0.50, 6.25, 25), true
	case "anthropic/claude-sonnet-5-6", "anthropic/claude-sonnet-5-5":
		return dollars(2, 0.10, 2.50, 10), true
	case "anthropic/claude-sonnet-5":
		return dollars(2, 0.20, 2.50, 10), true
	case "anthropic/claude-sonnet-4-6", "anthropic/claude-sonnet-4-5":
		return dollars(3, 0.30, 3.75, 15), true
	case "anthropic/claude-haiku-5-5":
		return dollars(0.10, 0.01, 0.125, 0.50).above(100_000, dollars(0.50, 0.05, 0.625, 2.50)), true
	case "anthropic/claude-haiku-4-5":
		return dollars(1, 0.10, 1.25, 5), true

	case "openai/gpt-6.3-astra", "openai/gpt-6.2-astra":
		return dollars(8, 0.40, 10, 40).withOpenAILongTier(), true
	case "openai/gpt-6-astra":
		return dollars(10, 1, 12.50, 50).withOpenAILongTier(), true
	case "openai/gpt-6.2-sol", "openai/gpt-6.1-sol":
		return dollars(2, 0.10, 2.50, 10).withOpenAILongTier(), true
	case "openai/gpt-6-sol":
		return dollars(2, 0.20, 2.50, 10).withOpenAILongTier(), true
	case "openai/gpt-6.1-terra":
		return dollars(1, 0.05, 1.25, 5).withOpenAILongTier(), true
	case "openai/gpt-6-luna":
		return dollars(0.10, 0.01, 0.125, 0.50).withOpenAILongTier(), true
	case "openai/gpt-5.6", "openai/gpt-5.6-sol":
		return dollars(5, 0.50, 6.25, 30).withOpenAILongTier(), true
	case "openai/gpt-5.6-terra":
		return dollars(2, 0.20, 2.50, 12).withOpenAILongTier(), true
	case "openai/gpt-5.6-luna":
		return dollars(0.20, 0.02, 0.25, 1.20).withOpenAILongTier(), true

	// These have no fee for writing the cache, and the pro models no discount for reading it.
	case "openai/gpt-5.5":
		return dollars(5, 0.50, 5, 30).withOpenAILongTier(), true
	case "openai/gpt-5.5-pro", "openai/gpt-5.4-pro":
		return dollars(30, 30, 30, 180).withOpenAILongTier(), true
	case "openai/gpt-5.4":
		return dollars(2.50, 0.25, 2.50, 15).withOpenAILongTier(), true
	case "openai/gpt-5.4-mini":
		return dollars(0.75, 0.075, 0.75, 4.50), true
	case "openai/gpt-5.4-nano":
		return dollars(0.20, 0.02, 0.20, 1.25), true
	case "openai/gpt-5.3-codex", "openai/gpt-5.2":
		return dollars(1.75, 0.175, 1.75, 14), true
	case "openai/gpt-5.2-pro":
		return dollars(21, 21, 21, 168), true
	case "openai/gpt-5.1", "openai/gpt-5":
		return dollars(1.25, 0.125, 1.25, 10), true
	}
	return Price{}, false
}

func dollars(input, cacheRead, cacheWrite, output float64) Price {
	money := func(amount float64) Money { return Money(math.Round(amount * float64(Dollar))) }
	return Price{Input: money(input), CacheRead: money(cacheRead), CacheWrite: money(cacheWrite), Output: money(output)}
}

func (p Price) above(promptTokens int64, long Price) Price {
	p.longAbove, p.long = promptTokens, &long
	return p
}

func (p Price) withOpenAILongTier() Price {
	return p.above(272_000, Price{Input: 2 * p.Input, CacheRead: 2 * p.CacheRead, CacheWrite: 2 * p.CacheWrite, Output: p.Output * 3 / 2})
}
