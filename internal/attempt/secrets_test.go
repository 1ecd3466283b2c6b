package attempt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

const (
	liveKey    = "sk_" + "live_" + "9fQ2xLm7Rt4ZbW8cKd3VhY6n"
	hiddenKey  = "sk_" + "live_" + "Pw4Rn8Yc2Ju6Ge9Ta3Mk7Zb5"
	fixtureKey = "sk_" + "live_" + "Hj5Tq8Wz2Nc7Bv4Xm9Ls3Kd6"
	madeUpKey  = "sk_" + "live_" + "Dr3Vy7Fq9Cn2Xe5Ub8Gw4Jt6"
)

func TestASecretIsExemptByValue(t *testing.T) {
	config, pem := "key: "+liveKey+"\n", privateKey("Zq7 a deployed secret")
	base := junitBase.with(files{"config.txt": config, "deploy.txt": pem, "tests/.env": "KEY=" + hiddenKey + "\n", "tests/keys.txt": fixtureKey + "\n"})
	const rustTests = "\n#[cfg(test)]\nmod tests {\n"
	for name, test := range map[string]struct {
		edits files
		want  attempt.Kind
	}{
		"a made-up key in a new test":      {files{"tests/new.txt": madeUpKey, "a.rs": rustTests + "// " + madeUpKey + "\n}\n"}, attempt.Ready},
		"a fixture's key used again":       {files{"tests/new.txt": fixtureKey, "notes.txt": fixtureKey}, attempt.Ready},
		"a new key in a test and in code":  {files{"tests/new.txt": madeUpKey, "notes.txt": madeUpKey}, attempt.Halted},
		"a new key above Rust's tests":     {files{"a.rs": madeUpKey + rustTests}, attempt.Halted},
		"a real key copied into a test":    {files{"tests/new.txt": liveKey}, attempt.Halted},
		"copied from a file that changes":  {files{"tests/new.txt": config, "config.txt": config + "more\n"}, attempt.Halted},
		"copied from a hidden file":        {files{"tests/new.txt": hiddenKey}, attempt.Halted},
		"a private key copied on one line": {files{"tests/new.txt": fmt.Sprintf("%q", pem)}, attempt.Halted},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if outcome, _ := try(t, defaults(), base, junitFix.with(test.edits)); outcome.Kind != test.want {
				t.Errorf("got %s: %s", outcome.Kind, outcome.Reason)
			}
		})
	}
}

func TestARepositorysKeyIsKeptAndNeverShown(t *testing.T) {
	outcome, sent := try(t, defaults(), junitBase.with(files{"config.txt": "key: " + liveKey + "\n"}), junitFix,
		fakemodel.Call{Name: "run", Arguments: map[string][]string{"argv": {"cat", "config.txt"}}},
		fakemodel.Call{Name: "write_file", Arguments: files{"path": "config.txt", "content": "key: [redacted]\nmore\n"}},
		fakemodel.Call{Name: "edit_file", Arguments: files{"path": "config.txt", "old_str": "key:", "new_str": "token:"}})
	if outcome.Kind != attempt.Ready || !strings.Contains(string(outcome.Patch.Diff), "+token: "+liveKey+"\n+more\n") {
		t.Errorf("got %s: %s\n%s", outcome.Kind, outcome.Reason, outcome.Patch.Diff)
	}
	if strings.Contains(sent, liveKey) || !strings.Contains(sent, "key: [redacted]") {
		t.Errorf("the model was sent %s", sent)
	}
}
