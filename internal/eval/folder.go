package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/draftproof/draftproof/internal/attempt"
	"github.com/draftproof/draftproof/internal/linux"
)

// Folder holds the results of one model, or of one kind of replay.
type Folder struct {
	dir, model string
	lock       *os.File
}

// madeAttempt is kept before it is judged, so that an interruption does not pay for the model again.
type madeAttempt struct {
	// Task is a digest of the task as it was then.
	Task    string          `json:"task"`
	Outcome attempt.Outcome `json:"outcome"`
	Seconds float64         `json:"seconds"`
}

// The files of the folder, and of each task's folder in it.
const (
	modelFile       = "model.json"
	resultsFile     = "results.jsonl"
	predictionsFile = "predictions.jsonl"
	totalsFile      = "totals.json"
	tasksFolder     = "tasks"

	attemptFile    = "attempt.json"
	resultFile     = "result.json"
	patchFile      = "patch.diff"
	transcriptFile = "transcript.txt"
)

// OpenFolder takes an empty folder, or one that holds the same model's results. Only one process can have it open.
func OpenFolder(dir, model string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, model: model, lock: lock}
	if err := f.claim(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *Folder) claim() error {
	if err := linux.Flock(f.lock, linux.Exclusive|linux.NoWait); err != nil {
		return fmt.Errorf("another run is using %s: wait for it, or name another folder: %w", f.dir, err)
	}
	var owner string
	err := readJSON(filepath.Join(f.dir, modelFile), &owner)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if others, _ := f.lock.Readdirnames(1); len(others) > 0 {
			return fmt.Errorf("%s holds other files: name a new or empty folder", f.dir)
		}
		return writeJSON(filepath.Join(f.dir, modelFile), f.model)
	case err == nil && owner != f.model:
		return fmt.Errorf("%s holds the results of %s, not of %s: name another folder", f.dir, owner, f.model)
	}
	return err
}

// Close lets another process open the folder.
func (f *Folder) Close() error { return f.lock.Close() }

// Keep puts a value in the folder as JSON, whole or not at all. Its name may have slashes.
func (f *Folder) Keep(name string, value any) error {
	file := filepath.Join(f.dir, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return writeJSON(file, value)
}

// Read decodes what [Folder.Keep] was given. The error is [fs.ErrNotExist] if there is nothing of that name.
func (f *Folder) Read(name string, into any) error { return readJSON(filepath.Join(f.dir, name), into) }

func (f *Folder) path(task Task, file string) string {
	return filepath.Join(f.dir, tasksFolder, task.ID, file)
}

// attempt returns the kept attempt, unless the task has changed since.
func (f *Folder) attempt(task Task) (made madeAttempt, found bool) {
	if readJSON(f.path(task, attemptFile), &made) != nil || made.Task != digest(task) {
		return madeAttempt{}, false
	}
	return made, true
}

func (f *Folder) result(task Task) (result Result, found bool) {
	var kept keptResult
	if readJSON(f.path(task, resultFile), &kept) != nil || kept.Task != digest(task) {
		return Result{}, false
	}
	return kept.Result, true
}

type keptResult struct {
	Task string `json:"task"`
	Result
}

// Summarise writes the files that cover all of these tasks that have a result.
func (f *Folder) Summarise(tasks []Task) error {
	var results []Result
	var predictions []prediction
	for _, task := range tasks {
		if result, found := f.result(task); found {
			made, _ := f.attempt(task)
			results = append(results, result)
			predictions = append(predictions, prediction{task.ID, f.model, string(made.Outcome.Patch.Diff)})
		}
	}
	return errors.Join(
		writeJSON(filepath.Join(f.dir, resultsFile), results...),
		writeJSON(filepath.Join(f.dir, predictionsFile), predictions...),
		writeJSON(filepath.Join(f.dir, totalsFile), Total(results)),
	)
}

// prediction is what SWE-bench's harness reads.
type prediction struct {
	InstanceID string `json:"instance_id"`
	Model      string `json:"model_name_or_path"`
	Patch      string `json:"model_patch"`
}

func readJSON(path string, into any) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(content, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// writeJSON puts a file in place whole, with one value a line.
func writeJSON[T any](path string, values ...T) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	if err := os.WriteFile(path+".new", lines.Bytes(), 0o644); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
