package app

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"

	"github.com/google/go-github/v66/github"
)

// Thread is a review comment and the replies to it.
type Thread struct {
	// ID is the first comment's.
	ID   int64
	Path string
	// StartLine is zero for a single line, and Line too for a whole file. If Outdated, they are the original ones.
	StartLine, Line                   int
	Outdated, Resolved, OnRemovedLine bool
	// Hunk is the diff that the first comment was written on.
	Hunk     string
	Comments []Comment
}

// Threads returns all of a pull request's review threads, oldest first.
func (r *Repo) Threads(ctx context.Context, pull int) (threads []Thread, err error) {
	err = r.reader.do(ctx, func(s session) (err error) {
		if threads, err = s.threads(ctx, pull); err != nil || len(threads) == 0 {
			return err
		}
		resolved, err := r.resolvedThreads(ctx, s, pull)
		for i := range threads {
			threads[i].Resolved = resolved[strconv.FormatInt(threads[i].ID, 10)]
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return threads, nil
}

func (s session) threads(ctx context.Context, pull int) (threads []Thread, err error) {
	index, size := map[int64]int{}, 0
	err = eachPage(func(page github.ListOptions) (*github.Response, error) {
		comments, reply, err := s.PullRequests.ListComments(ctx, s.owner, s.name, pull, &github.PullRequestListCommentsOptions{ListOptions: page})
		if err != nil {
			return nil, err
		}
		for _, c := range comments {
			// Replies outlive a deleted first comment. The oldest of them then leads the thread.
			first := cmp.Or(c.GetInReplyTo(), c.GetID())
			i, known := index[first]
			if !known {
				i, threads = len(threads), append(threads, threadOf(c))
				index[first], index[c.GetID()] = i, i
				size += len(c.GetDiffHunk())
			}
			threads[i].Comments = append(threads[i].Comments, commentOf(c))
			size += len(c.GetBody())
		}
		return reply, checkCommentBytes(size)
	})
	return threads, err
}

func threadOf(first *github.PullRequestComment) Thread {
	thread := Thread{ID: first.GetID(), Path: first.GetPath(), Hunk: first.GetDiffHunk(), OnRemovedLine: first.GetSide() == "LEFT"}
	switch {
	case first.GetSubjectType() == "file":
	case first.Line == nil:
		thread.Outdated, thread.StartLine, thread.Line = true, first.GetOriginalStartLine(), first.GetOriginalLine()
	default:
		thread.StartLine, thread.Line = first.GetStartLine(), first.GetLine()
	}
	return thread
}

const threadsQuery = `query($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) { reviewThreads(first: 100, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes { isResolved comments(first: 1) { nodes { fullDatabaseId } } }
  } } }
}`

// resolvedThreads is keyed by the first comment's id. REST does not say which threads are resolved.
func (r *Repo) resolvedThreads(ctx context.Context, s session, pull int) (map[string]bool, error) {
	resolved := map[string]bool{}
	variables := map[string]any{"owner": s.owner, "name": s.name, "number": pull}
	for range maxPages {
		var answer struct {
			Repository struct {
				PullRequest struct {
					ReviewThreads *struct {
						PageInfo struct {
							HasNextPage bool
							EndCursor   string
						}
						Nodes []struct {
							IsResolved bool
							Comments   struct {
								Nodes []struct{ FullDatabaseID json.Number }
							}
						}
					}
				}
			}
		}
		err := r.graphQL(ctx, s, threadsQuery, variables, &answer, func(words string) *Refusal {
			return &Refusal{"GitHub did not list the review threads: " + words, "Check that the pull request exists and that the App can read it."}
		})
		page := answer.Repository.PullRequest.ReviewThreads
		if err != nil || page == nil {
			return nil, cmp.Or(err, errNoAnswer)
		}
		for _, thread := range page.Nodes {
			for _, first := range thread.Comments.Nodes {
				resolved[first.FullDatabaseID.String()] = thread.IsResolved
			}
		}
		if !page.PageInfo.HasNextPage {
			return resolved, nil
		}
		variables["after"] = page.PageInfo.EndCursor
	}
	return nil, listTooLong()
}
