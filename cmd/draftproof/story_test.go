package main

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/draftproof/draftproof/internal/fakehub"
	"github.com/draftproof/draftproof/internal/fakemodel"
)

// story plays a txtar whose files are the repository and whose text has three kinds of line:
//
//	WHO VERB WORDS...            a person, or CI, does something on GitHub
//	model TOOL JSON              the model's next turn; after "model pauses" it waits until the story reaches it
//	see WHAT is|has|lacks TEXT   what GitHub shows once the service is at rest or, during a pause, comes to show
type story struct {
	scene
	pauses []*gate
	paused *gate
	turns  int
}

func TestTheWholeStory(t *testing.T) {
	s := &story{scene: scene{world: newWorld(t)}}
	archive, err := txtar.ParseFile("testdata/story.txtar")
	s.must(err)
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	s.repo = s.start().newRepo(files)
	lines := strings.Split(string(archive.Comment), "\n")
	s.scriptModel(lines)
	for i, line := range lines {
		if s.play(line); t.Failed() {
			t.Fatalf("at testdata/story.txtar:%d: %s", i+1, line)
		}
	}
	for _, commit := range s.repo.CIRuns() {
		lacks(t, s.subjects([]string{commit}), "(hold)")
	}
}

func (s *story) scriptModel(lines []string) {
	var turns []fakemodel.Turn
	var before func()
	for _, line := range lines {
		switch step, isModels := strings.CutPrefix(line, "model "); {
		case isModels && step == "pauses":
			pause := newGate(s.t)
			s.pauses, before = append(s.pauses, pause), pause.pass
		case isModels:
			tool, arguments, _ := strings.Cut(step, " ")
			turns, before = append(turns, fakemodel.Turn{Calls: []fakemodel.Call{{Name: tool, Arguments: arguments}}, Before: before}), nil
		}
	}
	s.model.Script(turns...)
}

func (s *story) play(line string) {
	switch {
	case line == "" || line[0] == '#':
	case line == "model pauses":
		s.paused, s.pauses = s.pauses[0], s.pauses[1:]
		s.await(s.paused)
	case strings.HasPrefix(line, "model "):
		if s.turns++; s.paused != nil {
			s.paused.open()
			s.paused = nil
		}
	case strings.HasPrefix(line, "see "):
		words := s.words(line)
		s.see(words[1], words[2], words[3:])
	default:
		words := s.words(line)
		s.act(words[0], words[1], words[2:])
	}
}

// words splits at spaces, outside Go's quoted strings.
func (s *story) words(line string) (words []string) {
	for line != "" {
		word, rest, _ := strings.Cut(line, " ")
		if quoted, err := strconv.QuotedPrefix(line); err == nil {
			word, err = strconv.Unquote(quoted)
			s.must(err)
			rest = line[len(quoted):]
		}
		words, line = append(words, word), strings.TrimSpace(rest)
	}
	return words
}

func (s *story) act(who, verb string, args []string) {
	var err error
	switch verb {
	case "opens":
		s.issue, err = s.repo.OpenIssue(who, args[0], args[1])
	case "labels":
		err = s.issue.Label(who, "draftproof")
	case "answers":
		s.post(s.issue, who, args[0])
	case "comments":
		s.post(s.onPull(), who, args[0])
	case "reviews":
		var comments []fakehub.Inline
		for comment := range slices.Chunk(args[1:], 3) {
			comments = append(comments, fakehub.Inline{Path: comment[0], Line: s.number(comment[1]), Body: comment[2]})
		}
		s.review(who, args[0], comments...)
	case "pushes":
		_, err = s.repo.Push(who, s.pull().Head, map[string]string{args[0]: args[1]})
	case "fails":
		err = s.repo.FinishCI(s.pull().HeadSHA, "failure", fakehub.Job{Name: args[0], Conclusion: "failure", Log: args[1]})
	case "passes":
		err = s.repo.FinishCI(s.pull().HeadSHA, "success")
	case "readies":
		err = s.repo.MarkReady(who, s.pull().Number)
	case "merges":
		err = s.repo.Merge(who, s.pull().Number, "merge")
	default:
		s.t.Errorf("%q is not a verb", verb)
	}
	s.must(err)
}

func (s *story) number(word string) int {
	number, err := strconv.Atoi(word)
	s.must(err)
	return number
}

func (s *story) see(what, how string, texts []string) {
	if s.paused != nil {
		s.until(what+" shows "+texts[0], func() bool { return strings.Contains(s.look(what), texts[0]) })
	} else {
		s.settle()
		if asked := len(s.model.Requests()); asked != s.turns {
			s.t.Errorf("the model was asked %d times, and has had %d turns", asked, s.turns)
		}
	}
	switch shown := s.look(what); how {
	case "is":
		equal(s.t, shown, texts[0])
	case "has":
		contains(s.t, shown, texts...)
	case "lacks":
		lacks(s.t, shown, texts...)
	default:
		s.t.Errorf("%q is not is, has or lacks", how)
	}
}

func (s *story) look(what string) string {
	if nth, isThread := strings.CutPrefix(what, "thread-"); isThread {
		replies := s.repliesIn(s.number(nth))
		equal(s.t, len(replies), 1)
		return strings.Join(replies, "")
	}
	view, known := map[string]func() string{
		"prompt":          s.latestPrompt,
		"runs":            s.runs,
		"commits":         s.commits,
		"pull":            s.pullState,
		"check":           s.checkOnHead,
		"pull-text":       func() string { return s.pull().Body },
		"issue-comment":   func() string { return latestOfOurs(s.issue) },
		"pull-comment":    func() string { return latestOfOurs(s.onPull()) },
		"issue-reactions": func() string { return reactionsAt(s.issue) },
		"pull-reactions":  func() string { return reactionsAt(s.onPull()) },
		"ci":              func() string { return s.subjects(s.repo.CIRuns()) },
		"branches":        func() string { return strings.Join(slices.Sorted(maps.Keys(s.repo.Branches())), " ") },
		"files":           s.files,
	}[what]
	if !known {
		s.t.Fatalf("there is no %q to see", what)
	}
	return view()
}

func (s *story) pullState() string {
	switch pull := s.pull(); {
	case pull.Merged:
		return "merged"
	case pull.Open && pull.Draft:
		return "draft, waiting for " + strings.Join(pull.Reviewers, " and ")
	}
	return "neither a draft nor merged"
}

func (s *story) checkOnHead() (conclusion string) {
	for _, check := range s.repo.Checks() {
		if check.SHA == s.pull().HeadSHA {
			conclusion = check.Conclusion
		}
	}
	return conclusion
}

// files is every line on the pull request's branch or, once that is merged, on its base.
func (s *story) files() string {
	branch := s.pull().Head
	if s.pull().Merged {
		branch = s.pull().Base
	}
	return s.git(s.repo, "grep", "-h", "", branch)
}
