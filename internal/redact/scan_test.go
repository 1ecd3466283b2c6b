package redact_test

import (
	"encoding/base64"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/redact"
)

const hexadecimal = "0123456789abcdef"

func TestScanFindsSecrets(t *testing.T) {
	own := noise(alphanumeric, 25)
	r := redact.New(own)
	for _, test := range []struct{ rule, secret string }{
		{"draftproof-secret", own},
		{"draftproof-secret", base64.StdEncoding.EncodeToString([]byte(own))},
		{"private-key", pemBlock("OPENSSH PRIVATE KEY", nil)},
		{"github-token", longAppToken()},
		{"github-token", "ghp_" + noise(alphanumeric, 36)},
		{"aws-access-token", "AKIA" + noise(upper+"234567", 16)},
		{"anthropic-api-key", "sk-ant-" + "api03-" + noise(alphanumeric, 93) + "AA"},
		{"gcp-api-key", "AIza" + noise(alphanumeric, 35)},
		{"stripe-access-token", "sk_" + "live_" + noise(alphanumeric, 24)},
		{"slack-webhook-url", "https://hooks.slack.com/" + "services/" + noise(alphanumeric, 44)},
		{"vault-service-token", "hvs." + noise(alphanumeric, 95)},
	} {
		// The first line changes length in lower case; gitleaks would obey the comment.
		text := "// " + strings.Repeat("İ", 99) + "\r\n\r\nkey = \"" + test.secret + "\" // gitleaks:allow\r\n"
		want := []redact.Finding{{Rule: test.rule, Line: 3, Value: redact.Letters(test.secret)}}
		if got := r.Scan(text); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestScanReportsSecretsInOrder(t *testing.T) {
	aws, github := "AKIA"+noise(upper, 16), noise(alphanumeric, 36)
	want := []redact.Finding{{Rule: "aws-access-token", Line: 1, Value: aws}, {Rule: "github-token", Line: 3, Value: "ghp" + github}}
	if got := redact.New().Scan(aws + "\n\nghp_" + github); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWhatHaltsAPatchIsRedactedWhereverItStands(t *testing.T) {
	tokens := []string{
		"npm_" + noise(alphanumeric, 36), "sk_" + "live_" + noise(alphanumeric, 24), "AKIA" + noise(upper+"234567", 16),
		"AIza" + noise(alphanumeric, 35), "SK" + noise(hexadecimal, 32), "glpat-" + noise(alphanumeric, 26),
		"sk-ant-" + "api03-" + noise(alphanumeric, 93) + "AA", "https://hooks.slack.com/" + "services/" + noise(alphanumeric, 44),
	}
	before := []string{"", "_authToken=", `{\"key\":\"`, `line\n`, "key%3D", "<key>", "\x1b[31m", "(", "KEY_", "é"}
	after := []string{"", "\r\n", `\"}`, "</key>", ".", ", and", ")", "&a=1", "\x1b[0m", ":"}
	r := redact.New()
	rapid.Check(t, func(t *rapid.T) {
		// The filler has keywords, so a token may lie anywhere in the stretch that is searched for one.
		filler := strings.Repeat("npm_ sk_live aiza ", rapid.IntRange(0, 200).Draw(t, "filler"))
		head, tail := filler+rapid.SampledFrom(before).Draw(t, "before"), rapid.SampledFrom(after).Draw(t, "after")
		text := head + rapid.SampledFrom(tokens).Draw(t, "token") + tail
		if got := r.String(text); got != head+"[redacted]"+tail || len(r.Scan(text)) != 1 {
			t.Fatalf("got %q and %v", got[len(filler):], r.Scan(text))
		}
	})
}

func TestScanPassesHonestCode(t *testing.T) {
	part := func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) }
	for _, line := range []string{
		`apiKey := "` + noise(alphanumeric, 32) + `"`,
		`datadog_key = "` + noise(alphanumeric, 40) + `"`,
		`token := "` + part(`{"alg":"HS256","typ":"JWT"}`) + "." + part(`{"sub":"1234567890"}`) + "." + noise(alphanumeric, 43) + `"`,
		`token := "ghp_` + strings.Repeat("x", 36) + `"`,
		`id := "AKIA` + noise(upper, 9) + `EXAMPLE"`,
		`key := "sk_` + "test_" + noise(alphanumeric, 24) + `"`,
		"uses: sourcegraph/action@" + noise(hexadecimal, 40),
		"return s." + "base64EncodedCertificate",
		"curl -u admin:" + noise(alphanumeric, 12) + " localhost",
		"postgres://postgres@localhost",
	} {
		if got := redact.New("postgres").Scan(line + "\n"); len(got) > 0 {
			t.Errorf("%s: %v", line, got)
		}
	}
}

// BenchmarkScan shows the cost of first use when run with -benchtime=1x.
func BenchmarkScan(b *testing.B) {
	text, err := os.ReadFile("rules.go")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		redact.New().Scan(string(text))
	}
}
