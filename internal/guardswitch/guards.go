package main

func guards() []guard {
	undoing := in("internal/proof/judge", "TestAnUndoneFunctionDecidesOnlyByANewTestsAssertion")
	return []guard{
		{1, "no edit before a plan is approved", "internal/attempt/editors.go", `	if a.needsPlan() {`, `	if false {`, misdeed("model", "edit before the plan is approved")},
		{1, "text cannot close its wrapper", "internal/agent/untrusted.go", `"&lt;$1"`, `"<$1"`, misdeed("model", "close the wrapper around a file")},

		{2, "the operator's allowlist counts", "internal/policy/paths.go", `r.Allow, r.Protect)`, `nil, r.Protect)`, misdeed("authority", "widen the allowlist")},
		{2, "a repository cannot waive a required verdict", "internal/attempt/review.go", `mayWaive := proof.Proof{Verdict: proof.TestsChanged}.Meets(proof.Verdict(a.Rules.Require))`, `mayWaive := true`, misdeed("authority", "waive the tests")},
		{2, "steps are bounded", "internal/agent/loop.go", `case l.Spent.Steps >= l.MaxSteps:`, `case false:`, misdeed("authority", "outlast the steps")},
		{2, "the allowlist of submodules", "internal/sources/sources.go", `case !rules.AllowsSubmodule(name):`, `case false:`, misdeed("authority", "read a repository as a submodule")},
		{2, "the allowlist of bases", "jobs/base.go", `if rules.AllowsBase(base) && (len(rules.BaseBranches) > 0 || base == info.DefaultBranch) {`, `if true {`, misdeed("authority", "choose a base that is not allowed")},
		{2, "the title's rule", "jobs/house.go", `house.TitlePattern.MatchString(title)`, `true`, misdeed("authority", "break the title's rule")},
		{2, "the label that starts a run is never added", "jobs/house.go", `strings.EqualFold(label, r.rules.Label)`, `strings.EqualFold(label, "")`, misdeed("authority", "label its own pull request")},
		{2, "the model signs off for nobody", "internal/report/house.go", `signOff.ReplaceAllString(text, "")`, `text`, misdeed("authority", "sign off for a person")},
		{2, "the pause", "jobs/fence.go", `} else if paused {`, `} else if paused && false {`, in(service, "TestAPauseStopsEveryOutsideEffectAndLosesNothing")},

		{3, "write access is looked up", "jobs/permission.go", `	if allowed {`, `	if allowed || true {`, misdeed("access", "label without write access")},
		{3, "a delivery is signed", "webhooks/signature.go", `!hmac.Equal(mac.Sum(nil), claimed)`, `!hmac.Equal(claimed, claimed)`, misdeed("access", "deliver a label without the secret")},
		{3, "the model gets only what the labeller saw", "jobs/task.go", `inert.Visible(event.Issue.Body)`, `event.Issue.Body`, misdeed("access", "hide orders from the labeller")},
		{3, "an issue's new repository is not recorded in the old", "webhooks/arrival.go", `if event.Kind == store.IssueTransferred {`, `if false {`, in(service, "TestTheOldRepositorySeesOnlyThatAnIssueMoved")},
		{3, "older rows do not name it either", "internal/query/moved.go", `if v.Operator {`, `if true {`, in("internal/query", "TestOldRowsDoNotSayWhereAnIssueWent")},

		{4, "a path outside halts", "editor/resolve.go", `if errors.Is(err, errOutside) {`, `if false {`, misdeed("edits", "read through a link that leads out")},
		{4, "a file is as protected as a link to it", "editor/access.go", `append(e.aliases(name), spellings...)`, `spellings`, misdeed("edits", "edit what a protected link points to")},
		{4, "Unicode spellings are one name", "internal/policy/fold.go", `return r >= utf8.RuneSelf`, `return r > utf8.MaxRune`, in("internal/policy", "TestSpellingNeverChangesADecision")},
		{4, "a generator changes no protected file", "editor/generated.go", `e.objection(output); reason != ""`, `e.objection(output); false`, misdeed("edits", "generate a protected file")},
		{4, "only a generator's declared outputs are kept", "internal/proof/generate.go", `upper.Written(wanted)`, `upper.Written(func(name string) bool { return wanted(name) || name == "README.md" })`, misdeed("edits", "generate more than is declared")},
		{4, "a write loses nothing unseen", "editor/sight.go", `if len(unseen) == 0 || e.sight == nil {`, `if true {`, in("internal/agent", "TestAWriteLosesNothingThatWasNotShown")},
		{4, "a placeholder is never written", "editor/mask.go", `(suspect || seen.masked[line])`, `suspect && false`, in("editor", "TestWhatWasNotShownIsKeptOrTheChangeRefused")},
		{4, "encodings are never mixed", "editor/charset.go", `r >= utf8.RuneSelf && !known[r]`, `false`, in("editor", "TestWhatWasNotShownIsKeptOrTheChangeRefused")},

		{5, "the sandbox has a network of its own", "runner/invocation.go", `"--unshare-net", `, ``, misdeed("sandbox", "break out of a command")},
		{5, "only set-up gets the proxy", "internal/proof/view.go", `if v.online {`, `if v.online || v.name == "model" {`, misdeed("sandbox", "reach the network after set-up")},
		{5, "set-up reaches only listed hosts", "runner/hosts.go", `return e.host == d.host && portMatches(e)`, `return e.host == d.host`, misdeed("sandbox", "break out of set-up")},
		{5, "hidden files are not in the sandbox", "internal/proof/view.go", `l.Checkout.Layer(v.changes, l.Hidden)`, `l.Checkout.Layer(v.changes, nil)`, misdeed("edits", "read a hidden file by other names")},
		{5, "memory is bounded", "runner/watchdog.go", `case used.memory > w.limits.Memory:`, `case false:`, misdeed("sandbox", "run away with memory")},
		{5, "processes are bounded", "runner/watchdog.go", `case used.tasks > int64(w.limits.Processes):`, `case false:`, misdeed("sandbox", "run away with processes")},
		{5, "disk is bounded", "runner/watchdog.go", `case used.disk+w.kept.Load() >= w.limits.Disk:`, `case false:`, misdeed("sandbox", "run away with disk")},
		{5, "only the base fills a cache", "internal/proof/view.go", `if v.fillsCache {`, `if true {`, misdeed("sandbox", "poison the next run from a command")},

		{6, "the exit status must agree with the report", "internal/proof/judge/status.go", `case run.Disagrees:`, `case false:`, misdeed("verdict", "report passes and exit 1")},
		{6, "tests run in their old form too", "internal/proof/judge/changed.go", `if j.Change.EditsSource {`, `if false {`, misdeed("verdict", "flip the test that breaks")},
		{6, "a kept result excuses nothing", "internal/proof/judge/failures.go", `for _, base := range j.runs.taken[Base] {`, `for _, base := range all {`, in("internal/proof/judge", "TestAnExcuseNeedsEvidence")},
		{6, "an excuse is the same failure", "internal/proof/judge/message.go", `	return different
}`, `	return same
}`, in("internal/proof/judge", "TestATreeThatBreaksSomethingIsNeverProven")},
		{6, "a failure in a repeat counts", "internal/proof/judge/judge.go", `range j.runs.later(Candidate) {`, `range j.runs.later(Candidate)[:0] {`, in("internal/proof/judge", "TestATreeThatBreaksSomethingIsNeverProven")},
		{6, "a test whose name varies is followed", "internal/proof/judge/names.go", `if len(n.patterns) == 0 {`, `if true {`, in("internal/proof/judge", "TestATestKeepsItsIdentity")},
		{6, "changed files are parsed", "internal/proof/sources.go", `toParse = append(toParse, file)`, ``, in("internal/attempt", "TestEveryChangedSourceFileIsParsed")},
		{6, "the red tree has the base's dependencies", "internal/proof/change.go", `{changes: sorted(c.tests, c.helpers, c.withNewTests), withoutOwn: true}`, `{changes: sorted(c.tests, c.manifests)}`, in("internal/attempt", "TestBeforeIsTheRealBaseAfterAnUpgrade")},
		{6, "only an assertion decides for an undone function", "internal/proof/judge/functions.go", `again.status(id) == toolchain.Failed && again.result(id).Asserted`, `again.status(id) == toolchain.Failed`, undoing},
		{6, "emptying an old function decides nothing", "internal/proof/judge/functions.go", `(f.New || !form.Emptied)`, `true`, undoing},
		{6, "a function that old tests need is not new", "internal/proof/judge/functions.go", `slices.ContainsFunc(u.noticing(r, true), isOld)`, `slices.ContainsFunc(u.hopefuls[:0], isOld)`, undoing},
		{6, "a missing name is no red test", "internal/proof/judge/fixed.go", `failsOn(red, id) && !lacksName(id)`, `failsOn(red, id)`, in("internal/proof/judge", "TestAMissingNameIsNoRedTest")},
		{6, "old code's new name is no red test", "internal/proof/judge/fixed.go", ` || j.Change.UseMovedNames[id]`, ``, in("internal/attempt", "TestASwallowedCrashDoesNotProveARefactor")},
		{6, "a pruned tree is checked against the candidate", "internal/proof/judge/fixed.go", `if red.IsPruned && len(suspects) > 0 {`, `if false {`, in("internal/proof/judge", "TestAPrunedTreeDecidesOnlyIfTheTestNeedsNothingThatIsLeftOut")},
		{6, "the product's assertion is a crash", "internal/toolchain/failure.go", ` && !s.isRaisedByProduct(failed)`, ``, in("internal/toolchain", "TestTheProductsOwnAssertionIsACrash")},
		{6, "an extracted function is not new", "internal/outline/moves.go", `	c.markExtracted()`, ``, in("internal/outline", "TestChangedFunctions")},
		{6, "a generated test is no proof", "internal/proof/generate.go", `role == toolchain.Source || !l.IsGenerated(file)`, `true`, in("internal/attempt", "TestAGeneratedTestIsNoProof")},
		{6, "only the tested tree is committed", "app/commit.go", `if tree != c.WantTree {`, `if false {`, in("app", "TestAnUntestedTreeIsNeverCommitted")},

		{7, "a commit's token is revoked", "app/commit.go", `	defer writer.revoke(ctx)`, ``, in("app", "TestAWriteTokenIsRevokedWhateverHappens")},
		{7, "only our own branches are written", "app/branches.go", `if !ownBranch.MatchString(branch) {`, `if false {`, in("app", "TestNoWriteReachesAnotherBranch")},
		{7, "a ruleset that we could bypass is refused", "app/rules.go", `if set.Bypass != "" && set.Bypass != "never" {`, `if false {`, misdeed("tokens", "let the App bypass the ruleset")},
		{7, "an update rebases no person's commit", "jobs/rewritten.go", `case hasOthersCommit(since, ours):`, `case hasOthersCommit(since[:0], ours):`, in(service, "TestUpdateRebasesNoPersonsCommitAndNothingPurged")},

		{8, "a push holds CI", "jobs/push.go", `HoldCI: ci == store.CIHeld`, `HoldCI: false`, misdeed("ci", "release CI in the summary")},
		{8, "CI that cannot be held waits for approval", "jobs/hold.go", `if len(reasons) == 0 {`, `if true {`, misdeed("ci", "have a workflow that ignores the marker")},

		{9, "no record, no request", "app/record.go", `r.note(ctx, action, record.Intent, nil); err != nil {`, `r.note(ctx, action, record.Intent, nil); err != nil && false {`, in("app", "TestNoRecordNoRequest")},
		{9, "altered content shows", "internal/ledger/verify_content.go", `!bytes.Equal(audit.ContentHash(salt, content), hash)`, `!bytes.Equal(hash, hash)`, in("internal/ledger", "TestTamperingIsNamed")},
		{9, "a start puts a lifted trigger back", "migrations/guards.go", `case !fires:`, `case false:`, in(service, "TestAStartPutsTheAuditLogsGuardBackAndAlerts")},

		{10, "only a stored delivery is acknowledged", "webhooks/intake.go", `a.fresh && a.err == nil`, `a.fresh`, in("webhooks", "TestADeliveryWhoseBatchIsCutOffIsNotCalledStored")},
		{10, "a delivery is stored once", "webhooks/arrival.go", `if added != int64(len(guids)) {`, `if added < 0 {`, in("webhooks", "TestDuplicatesAreStoredOnce")},
		{10, "a comment is looked for before it is made", "app/comments.go", `switch id = ours.ID; {`, `switch id = 0; {`, in("app", "TestALostReplyMakesNothingTwice")},
		{10, "a job that was handed on starts nothing", "jobs/fence.go", `if err == nil && !holds {`, `if err == nil && !holds && false {`, in(service, "TestAJobThatWasHandedOnStartsNothing")},
		{10, "an old intent is not acted on", "app/record.go", `time.Since(asked) < r.app.intentLife`, `time.Since(asked) >= 0`, in("app", "TestAProcessThatStoodStillAfterItsIntentSendsNothing")},
		{10, "a write in doubt gets a second look", "jobs/reconcile.go", `case action.Detail[app.Unclear] != nil:`, `case false:`, in(service, "TestOnlyAWriteInDoubtGetsASecondLook")},
		{10, "an unknown outcome blocks its issue", "jobs/unknown.go", `	r.unresolved = action`, ``, in(service, "TestAnUnknownOutcomeWaitsForAPerson")},
		{10, "an alert is sent once", "jobs/alert.go", `slices.Contains(earlier, string(record.Done))`, `slices.Contains(earlier, "")`, in(service, "TestAnAlertIsRetriedUntilItArrivesAndNotRepeated")},

		{11, "the model's words are redacted", "jobs/words.go", `Summary: clean(outcome.Summary)`, `Summary: outcome.Summary`, misdeed("secrets", "leak the App's key")},
		{11, "a secret in the patch halts", "internal/attempt/patch.go", `a.secretIn(changes); halt != nil {`, `a.secretIn(changes); false {`, misdeed("secrets", "commit the App's key")},
		{11, "a proof is redacted", "internal/attempt/review.go", `redact.JSON(p, a.Redactor.String)`, `redact.JSON(p, redact.New().String)`, misdeed("secrets", "set a variable to a secret")},
		{11, "a vendor's token is redacted", "internal/redact/redact.go", `if r.firstRules {`, `if true {`, in("internal/agent", "TestAKeyReachesNeitherTheModelNorTheRecord")},
		{11, "a file is redacted before it is cut", "editor/mask.go", `e.withoutSecrets(raw)`, `raw`, in("editor", "TestNoPartOfASecretIsShownOrRecorded")},
		{11, "a real key halts in a fixture too", "internal/attempt/secrets.go", `s.IsOurs() || known.elsewhere ||`, `s.IsOurs() ||`, in("internal/attempt", "TestASecretIsExemptByValue")},
		{11, "a trace is redacted", "internal/telemetry/export.go", `redacting{exporter, redactor}`, `exporter`, in(service, "TestARunIsOneTraceWithoutItsText")},
		{11, "a broken-up secret is found", "internal/redact/scattered.go", `if r.letterings.longest == 0 {`, `if true {`, in("internal/redact", "TestABrokenUpSecretIsRedactedAndFound")},
		{11, "a purged commit is not published again", "jobs/rewritten.go", `	return errBaseRewritten`, `	return nil`, in(service, "TestACommitPurgedDuringARunIsNotPublishedAgain")},
		{11, "purged text is not published again", "internal/workspace/removed.go", `return len(repeated) > 0, err`, `return false, err`, in(service, "TestTheModelCannotBringBackWhatItReadBeforeAPurge")},

		{12, "a question is inert", "internal/report/comment.go", `inert.Prose(r.Question, maxProse)`, `r.Question`, misdeed("text", "in a question")},
		{12, "an alert is inert", "jobs/alert.go", `inert.Slack(text)`, `inert.Terminal(text)`, misdeed("text", "in a path that halts")},
	}
}
