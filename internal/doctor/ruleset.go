package doctor

import "encoding/json"

const rulesetAdvice = `This ruleset keeps the App off every branch but its own. Save it with
` + "`draftproof doctor --ruleset > ruleset.json`" + ` and import it under the repository's Settings, Rules, Rulesets.
It stops other Apps and deploy keys too: add those that push to its bypass list.`

// Ruleset is a file for GitHub's "Import a ruleset". GitHub has no deny list, so it stops everyone
// and then lets people through: the roles maintain (2), write (4) and admin (5).
func Ruleset() json.RawMessage {
	return json.RawMessage(`{
  "name": "Keep Draftproof on its own branches",
  "target": "branch",
  "enforcement": "active",
  "conditions": {"ref_name": {"include": ["~ALL"], "exclude": ["refs/heads/draftproof/**/*"]}},
  "rules": [{"type": "creation"}, {"type": "update"}, {"type": "deletion"}],
  "bypass_actors": [
    {"actor_type": "RepositoryRole", "actor_id": 2, "bypass_mode": "always"},
    {"actor_type": "RepositoryRole", "actor_id": 4, "bypass_mode": "always"},
    {"actor_type": "RepositoryRole", "actor_id": 5, "bypass_mode": "always"}
  ]
}`)
}
