package doctor

import (
	"regexp"
	"slices"

	"github.com/draftproof/draftproof/internal/policy"
)

// NextPresets returns the presets that were tried with one more guess, or nil if the clues give none.
// The clues are what the tests printed and the project's manifests. They may mislead: only a better run counts.
func NextPresets(clues string, tried []policy.Service, isConfigured func(preset string) bool) []policy.Service {
	next := slices.Clone(tried)
	index := func(name string) int {
		return slices.IndexFunc(next, func(s policy.Service) bool { return s.Name == name })
	}
	if i := index(policy.Postgres); i >= 0 {
		// Quotes are escaped in many a log.
		missing := regexp.MustCompile(`\b(role|database) \\*"(\w[\w.-]{0,62})\\*" does not exist`)
		for _, match := range missing.FindAllStringSubmatch(clues, -1) {
			switch kind, name := match[1], match[2]; {
			case kind == "role" && next[i].User == "":
				next[i].User = name
				return next
			case kind == "database" && !slices.Contains(next[i].Databases, name):
				next[i].Databases = append(slices.Clone(next[i].Databases), name)
				return next
			}
		}
	}
	for _, preset := range []struct{ name, signs string }{
		{policy.Postgres, `(?i)postgres|\b5432\b|psql|psycopg|asyncpg|\bpgx\b|lib/pq|"pg"|\bPGHOST\b|DATABASE_URL`},
		{policy.Redis, `(?i)redis(\b|_)|redigo|\b6379\b`},
	} {
		if index(preset.name) < 0 && !isConfigured(preset.name) && regexp.MustCompile(preset.signs).MatchString(clues) {
			return append(next, policy.Service{Name: preset.name})
		}
	}
	return nil
}
