package jobs

import (
	"slices"
	"testing"
	"time"

	"github.com/draftproof/draftproof/internal/record"
)

// writesOver plays actions, by the second at which they happen, and returns what is written when.
func writesOver(total time.Duration, actions map[int]record.Action) (writes []string) {
	p, start := &progress{after: time.Minute}, time.Unix(1, 0)
	for at := time.Duration(0); at < total; at += time.Second {
		if action, ok := actions[int(at.Seconds())]; ok {
			p.observe(action, start.Add(at))
		}
		if step, ok := p.due(start.Add(at)); ok {
			writes = append(writes, at.String()+" "+step.For)
		}
	}
	return writes
}

func TestProgressIsShownOnlyForLongWorkAndEverLessOften(t *testing.T) {
	command := func(purpose string, outcome record.Outcome) record.Action {
		return record.Action{Name: record.CommandRun, Outcome: outcome, Detail: map[string]any{"for": purpose}}
	}
	request := record.Action{Name: record.ModelRequest}
	if writes := writesOver(10*time.Minute, map[int]record.Action{
		0: command("set-up", record.Intent), 50: command("set-up", record.Done), 51: request,
		60: command("model", record.Intent), 500: command("model", record.Done), 550: command("candidate", record.Intent),
	}); writes != nil {
		t.Errorf("quick steps around a slow model wrote %q", writes)
	}
	if writes := writesOver(time.Hour, map[int]record.Action{
		0: command("set-up", record.Intent), 100: command("set-up", record.Done),
		101: command("base", record.Intent), 102: request, 300: command("base", record.Failed), 310: request,
	}); !slices.Equal(writes, []string{"1m0s set-up", "2m0s base", "4m0s base", "5m10s "}) {
		t.Errorf("a long set-up wrote %q", writes)
	}
	if writes := writesOver(48*time.Hour, map[int]record.Action{0: command("candidate", record.Intent)}); len(writes) != maxProgressWrites {
		t.Errorf("an endless proof wrote %q", writes)
	}
}
