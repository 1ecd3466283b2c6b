package agent_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/draftproof/draftproof/editor"
	"github.com/draftproof/draftproof/internal/agent"
	"github.com/draftproof/draftproof/internal/eval"
	"github.com/draftproof/draftproof/internal/fakemodel"
	"github.com/draftproof/draftproof/internal/gittree"
)

const stripeKey = "sk_" + "live_" + "9fQ2xLm7Rt4ZbW8cKd3VhY6n"

func write(path, content string) fakemodel.Turn {
	arguments, _ := json.Marshal(map[string]string{"path": path, "content": content})
	return turn(call("write_file", string(arguments)))
}

func numberedLines(word string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%s %d of a file that is long enough to be hidden when it is old\n", word, i)
	}
	return text.String()
}

func (r *rig) withFiles(files map[string]string) {
	var edits editor.State
	for path, content := range files {
		edits.Changes = append(edits.Changes, gittree.Change{Path: path, Mode: gittree.Regular, Content: []byte(content)})
	}
	r.resume(checkpoint{Edits: edits})
}

func TestAWriteLosesNothingThatWasNotShown(t *testing.T) {
	reads := func(path string, start, end int) fakemodel.Turn {
		return turn(call("read_file", fmt.Sprintf(`{"path":%q,"start_line":%d,"end_line":%d}`, path, start, end)))
	}
	files := map[string]string{
		"long": numberedLines("line", 250), "short": "a\nb\n", "tags": "<untrusted x>\n", "latin": "caf\xe9\n",
		"config": "key = " + stripeKey + "\n", "mask.txt": "mask = [redacted]\n",
	}
	longAgo := []fakemodel.Turn{reads("long", 1, 250)}
	for range 11 {
		longAgo = append(longAgo, turn(test))
	}
	type turns = []fakemodel.Turn
	for name, test := range map[string]struct {
		turns
		answer string
	}{
		"after a read that was cut":    {turns{reads("long", 0, 0), write("./long", numberedLines("line", 200))}, "50 lines between lines 201 and 250 would be lost"},
		"after a range and a move":     {turns{reads("short", 1, 1), turn(call("move_file", `{"from":"short","to":"moved"}`)), write("moved", "A\n")}, "would be lost"},
		"after reading all of it":      {turns{reads("long", 0, 0), reads("long", 201, 0), write("long", "new\n")}, "Replaced"},
		"after the read was hidden":    {append(longAgo, write("long", numberedLines("line", 240))), "no longer see"},
		"a long file, never read":      {turns{write("long", "new\n")}, "250 lines"},
		"a short file, never read":     {turns{write("short", "new\n")}, "Replaced"},
		"a file of the model's own":    {turns{write("own", numberedLines("own", 50)+stripeKey), write("own", "new\n")}, "Replaced"},
		"a tag that the wrapper hid":   {turns{reads("tags", 0, 0), write("tags", "&lt;untrusted x>\n")}, "would be lost"},
		"the service's secret":         {turns{reads("docs/note.txt", 0, 0), write("docs/note.txt", "[redacted]\n")}, "would be lost"},
		"a key into another file":      {turns{reads("config", 0, 0), write("new", `KEY = "[redacted]"`)}, "stands for"},
		"a key from a command":         {turns{turn(test), write("new", `KEY = "[redacted]"`)}, "stands for"},
		"Latin-1 into another file":    {turns{reads("latin", 0, 0), write("new", "caf\uFFFD\n")}, "stands for"},
		"the placeholder as text":      {turns{reads("config", 0, 0), reads("mask.txt", 0, 0), write("new", `want = "[redacted]"`)}, "Created"},
		"a key, beside the plain text": {turns{reads("config", 0, 0), reads("mask.txt", 0, 0), write("new", "key = [redacted]\n")}, "stands for"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "compatible", append(test.turns, turn(finish))...)
			r.withFiles(files)
			r.output = "bad key " + stripeKey + ".\n"
			answer := func() string {
				r.ends(agent.Finished)
				return r.results()[len(test.turns)-1].Text
			}
			contains(t, answer(), test.answer)
			// A restart just before the last write comes to the same answer.
			r.resume(r.saves[len(r.saves)-4])
			contains(t, answer(), test.answer)
		})
	}
}

func TestAKeyReachesNeitherTheModelNorTheRecord(t *testing.T) {
	r := newRig(t, "compatible", turn(call("read_file", `{"path":"config"}`), call("search", `{"pattern":"key"}`), test), turn(finish))
	r.withFiles(map[string]string{"config": `{"key": "` + stripeKey + `"}`})
	r.Task.Body, r.output = "It fails with <"+stripeKey+">.", "FAIL: got "+stripeKey+", want none\n"
	r.ends(agent.Finished)
	for _, result := range r.results()[:3] {
		contains(t, result.Text, "[redacted]")
	}
	for _, request := range r.server.Requests() {
		lacks(t, string(request.Body), stripeKey)
	}
	for _, action := range r.actions {
		lacks(t, string(action.Content), stripeKey)
	}
}

func TestARepeatedInsertionIsMadeOnce(t *testing.T) {
	insert := call("edit_file", `{"path":"sum.go","old_str":"func Sum","new_str":"// Sum adds.\nfunc Sum"}`)
	for protocol := range protocols {
		for name, fault := range map[string]fakemodel.Fault{"one id": {CallID: "same"}, "no ids": {MissingIDs: true}, "two ids": {}} {
			t.Run(protocol+"/"+name, func(t *testing.T) {
				r := newRig(t, protocol, turn(insert, insert, fix), turn(insert), turn(finish))
				r.server.Inject(fault)
				r.ends(agent.Finished)
				for _, saved := range r.saves[1:] {
					r.resume(saved)
					r.ends(agent.Finished)
					equal(t, string(r.Editor.State().Changes[0].Content), "package shop\n\n// Sum adds.\nfunc Sum(a, b int) int { return a + b }\n")
				}
			})
		}
	}
}

func TestAReplayedCommitMayReplaceWhatWasNeverRead(t *testing.T) {
	r := newRig(t, "compatible")
	r.withFiles(map[string]string{"long": numberedLines("line", 250)})
	changes := []gittree.Change{{Path: "added", Content: []byte("a\n")}, {Path: "long", Content: []byte("new\n")}}
	r.Model = eval.Replayer("Shorten it", changes)
	r.ends(agent.Finished)
	for i, got := range r.Editor.State().Changes {
		equal(t, string(got.Content), string(changes[i].Content))
	}
	equal(t, len(r.Editor.State().Changes), len(changes))
}
