package schemas_test

import (
	"testing"

	"github.com/draftproof/draftproof/internal/policy"
	"github.com/draftproof/draftproof/schemas"
)

func TestListedProjectsAgreeWithTheParser(t *testing.T) {
	repository.agree(t, true, "projects:", "projects: {dir: a}", "env: {A: b}\nprojects: [{dir: a, test: make, junit: a.xml, language: go, depends_on: [b]}]")
	repository.agree(t, false, "projects: []", "projects: [a]", "projects: [{test: make}]", "projects: [{dir: a, junit: a.xml}]", "projects: [{dir: a, language: cobol}]")

	// A schema of its own, since following the references changes it.
	own := newFormat(schemas.Repository, policy.ParseRepo)
	project := own.schema.Properties["projects"].AnyOf[1].Ref
	for key, property := range project.Properties {
		if property.Ref != nil {
			project.Properties[key] = property.Ref
		}
	}
	own.sameKeys(t, project, "projects: %s")
}
