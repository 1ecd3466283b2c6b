package proof

// FileCoverage says which of a source file's changed lines the candidate's tests ran. Lines without code are in neither list.
type FileCoverage struct {
	Path   string `json:"path"`
	Ran    []int  `json:"ran,omitempty"`
	NotRun []int  `json:"not_run,omitempty"`
	// Unmeasured says why that is not known, if it is not.
	Unmeasured string `json:"unmeasured,omitempty"`
}
