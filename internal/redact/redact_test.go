package redact_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/url"
	"os"
	"strings"
	"testing"
	"testing/slogtest"

	"pgregory.net/rapid"

	"github.com/draftproof/draftproof/internal/redact"
)

func TestMain(m *testing.M) {
	// Defaults only: the command line is parsed later and wins.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const (
	upper        = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	alphanumeric = upper + "abcdefghijklmnopqrstuvwxyz0123456789"
)

// noise makes the random part of a credential, so that none is committed.
func noise(alphabet string, n int) string {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	out := make([]byte, n)
	for i := range out {
		out[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(out)
}

func longAppToken() string {
	return "ghs_" + "1234_" + noise(alphanumeric, 36) + "." + noise(alphanumeric+"-_", 380) + "." + noise(alphanumeric+"-_", 86)
}

func pemBlock(kind string, headers map[string]string) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Headers: headers, Bytes: []byte(noise(alphanumeric, 200))}))
}

func TestKnownSecretIsRedactedInEveryEncoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[!-~][ -~é]{6,40}[!-~]`).Draw(t, "secret")
		r := redact.New("", secret+"\r\n")
		inJSON, err := json.Marshal(secret)
		if err != nil {
			t.Fatal(err)
		}
		for _, form := range []string{
			secret, url.QueryEscape(secret), url.PathEscape(secret), url.UserPassword("", secret).String()[1:],
			string(inJSON[1 : len(inJSON)-1]), base64.StdEncoding.EncodeToString([]byte(secret)),
		} {
			if got := r.String("«" + form + "»"); got != "«[redacted]»" {
				t.Fatalf("%q became %q", form, got)
			}
		}
		user := rapid.StringMatching(`[a-z]{0,5}`).Draw(t, "user")
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
			if got := r.String(encoding.EncodeToString([]byte(user + ":" + secret + "!"))); !strings.Contains(got, "[redacted]") {
				t.Fatalf("the secret is still in %q", got)
			}
		}
	})
}

func TestString(t *testing.T) {
	first, second := noise(alphanumeric, 20), noise(alphanumeric, 21)
	key, certificate := pemBlock("RSA PRIVATE KEY", nil), pemBlock("CERTIFICATE", nil)
	encrypted := pemBlock("RSA PRIVATE KEY", map[string]string{"Proc-Type": "4,ENCRYPTED", "DEK-Info": "AES-128-CBC," + noise(upper, 32)})
	r := redact.New(first+"-shared", "-shared"+second, "pw", "postgres")
	for _, test := range []struct{ name, in, want string }{
		{"overlapping secrets", "a " + first + "-shared" + second + " b", "a [redacted] b"},
		{"weak passwords", "pwd postgres://a:pw@h postgres://b:postgres@h", "pwd postgres://a[redacted]h postgres://b[redacted]h"},
		{"short token", "token%3A" + "ghs_" + noise(alphanumeric, 36) + "@h", "token%3A[redacted]@h"},
		{"long token", "Bearer " + longAppToken() + "\n", "Bearer [redacted]\n"},
		{"personal tokens", "ghp_" + noise(alphanumeric, 36) + " github_pat_" + noise(alphanumeric, 22) + "_" + noise(alphanumeric, 59), "[redacted] [redacted]"},
		{"key", "a\n" + key + certificate, "a\n[redacted]\n" + certificate},
		{"encrypted key", encrypted, "[redacted]\n"},
		{"quoted key", fmt.Sprintf("%q", key), `"[redacted]\n"`},
		{"key removed in a diff", strings.ReplaceAll(key, "\n", "\r\n-"), "[redacted]\r\n-"},
		{"key without its start", "@@ -3 +3 @@\n" + key[strings.Index(key, "\n")+66:], "@@ -3 +3 @@\n[redacted]\n"},
		{"key cut short", key[:150] + "\nmore", "[redacted]\nmore"},
	} {
		if got := r.String(test.in); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestOrdinaryTextIsUntouched(t *testing.T) {
	key := pemBlock("PRIVATE KEY", nil)
	lines := strings.Split(key, "\n")
	r := redact.New(key, "", " ")
	for _, s := range []string{
		"postgres://user:example@localhost/db",
		"highs_and_lows_of_a_rather_long_snake_case_test_name",
		fmt.Sprintf("const header = %q\n\n// The footer ends it.\nconst footer = %q", lines[0], lines[len(lines)-2]),
	} {
		if got := r.String(s); got != s {
			t.Errorf("%q became %q", s, got)
		}
	}
}

func TestEachLineOfAKnownKeyIsRedacted(t *testing.T) {
	der, err := x509.MarshalPKCS8PrivateKey(ed25519.NewKeyFromSeed([]byte(noise(alphanumeric, ed25519.SeedSize))))
	if err != nil {
		t.Fatal(err)
	}
	key := string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
	in := []byte("line: " + strings.Split(key, "\n")[1])
	before := string(in)
	if got := redact.New(strings.ReplaceAll(key, "\n", "\r\n")).Bytes(in); string(got) != "line: [redacted]" || string(in) != before {
		t.Errorf("got %q and left the input as %q", got, in)
	}
}

type lazy string

func (l lazy) LogValue() slog.Value { return slog.StringValue(string(l)) }

func TestHandlerLeavesNoSecret(t *testing.T) {
	secret := noise(alphanumeric, 24)
	var out bytes.Buffer
	for _, next := range []slog.Handler{slog.NewJSONHandler(&out, nil), slog.NewTextHandler(&out, nil)} {
		out.Reset()
		slog.New(redact.New(secret).Handler(next)).With("with", secret).WithGroup(secret).Info("message "+secret,
			secret, "key",
			"error", fmt.Errorf("dial: %w", errors.New(secret)),
			"bytes", []byte(secret),
			"lazy", lazy(secret),
			"url", &url.URL{Host: "h", User: url.UserPassword("u", secret)},
			"pointer", struct{ Key *string }{&secret},
			"nil", (*url.Error)(nil),
			slog.Group("group", "list", []string{secret}),
		)
		if got := out.String(); strings.Contains(got, secret) || strings.Count(got, "[redacted]") < 10 {
			t.Errorf("logged %s", got)
		}
	}
}

func TestHandlerKeepsTheRulesOfSlog(t *testing.T) {
	var out bytes.Buffer
	slogtest.Run(t, func(*testing.T) slog.Handler {
		out.Reset()
		return redact.New().Handler(slog.NewJSONHandler(&out, nil))
	}, func(t *testing.T) map[string]any {
		var line map[string]any
		if err := json.Unmarshal(out.Bytes(), &line); err != nil {
			t.Fatal(err)
		}
		return line
	})
}

func BenchmarkString(b *testing.B) {
	r := redact.New(pemBlock("RSA PRIVATE KEY", nil), noise(alphanumeric, 40), noise(alphanumeric, 100))
	const line = "ok  github.com/octo-org/widgets/billing 0.412s coverage: 81.2% of statements, high enough\n"
	for name, s := range map[string]string{"line": line, "1MiB": strings.Repeat(line, 1<<20/len(line))} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r.String(s)
			}
		})
	}
}
